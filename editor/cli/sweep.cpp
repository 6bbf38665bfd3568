#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/numbers.hpp>
#include <shove/scene/sweep.hpp>
#include <shove/scene/text.hpp>

#include "commands.hpp"
#include "naming_file.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

scene::Variation parse_variation(const std::string& text, scene::Scene& scene) {
  const auto misread = [&] {
    return Error("--vary: expected BODY.FIELD=LOW:HIGH, such as hero.mass=1:200, found " +
                 scene::excerpt(text));
  };
  const std::size_t equals = text.rfind('=');
  const std::size_t colon = text.find(':', equals);
  std::size_t dot = text.rfind('.', equals);
  if (equals == std::string::npos || colon == std::string::npos || dot == std::string::npos)
    throw misread();
  // Both a name and a field may hold dots. The longest name that a body has wins.
  while (!scene::first_body_named(scene, text.substr(0, dot)) && text.find('.') < dot)
    dot = text.rfind('.', dot - 1);
  const auto number = [&](std::string_view digits) {
    const std::size_t first = digits.find_first_not_of(" +");
    if (first == std::string::npos) throw misread();
    const std::optional<double> value =
        scene::double_in(digits.substr(first, digits.find_last_not_of(' ') + 1 - first));
    if (!value || !(std::abs(*value) <= std::numeric_limits<float>::max())) throw misread();
    return static_cast<float>(*value);
  };
  return {text.substr(0, dot), text.substr(dot + 1, equals - dot - 1),
          number(text.substr(equals + 1, colon - equals - 1)), number(text.substr(colon + 1))};
}

}  // namespace

int sweep(const SweepOptions& options) {
  scene::Scene scene = scene::load(options.scene);
  const scene::Variation variation = parse_variation(options.vary, scene);
  defer_interrupts();
  const scene::Sweep found = naming_file(options.scene, [&] {
    ProgressLine progress("sweeping");
    return scene::sweep(scene, variation, [&](float share) { return progress.show(share); });
  });
  if (interrupted()) return exit_interrupted;
  if (options.json) {
    const auto spell = [](const std::array<float, 2>& range) {
      return scene::json_vector({range[0], range[1]});
    };
    fmt::print("{}\n",
               scene::ObjectText().add("passes", scene::list_text(found.passes, spell)).str());
  } else {
    const std::string name = scene::printable(variation.body + '.' + variation.field);
    for (const auto& [low, high] : found.passes)
      fmt::print("passes with {} from {} to {}\n", name, low, high);
    if (found.passes.empty()) fmt::print("passes with no {} that was tried\n", name);
    fmt::print("{} runs from {} to {}\n", found.trials.size(), variation.low, variation.high);
  }
  return found.passes.empty() ? exit_failed : exit_success;
}

}  // namespace shove::cli
