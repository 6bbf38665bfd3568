#include "view/coloring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

constexpr std::array class_colors{palette::contact,   palette::load,   palette::mtv,
                                  palette::minkowski, palette::accent, palette::alarm,
                                  palette::body};

ImU32 blend(ImU32 from, ImU32 to, float part) {
  ImU32 color = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto channel = [shift](ImU32 of) { return static_cast<float>(of >> shift & 0xffU); };
    color |= static_cast<ImU32>(std::lerp(channel(from), channel(to), part)) << shift;
  }
  return color;
}

/// For each body, its speed, or the most that one of its contacts has.
std::vector<float> quantities(const Frame& frame, ColorBy by) {
  std::vector<float> values(frame.bodies.size());
  if (by == ColorBy::speed) {
    std::ranges::transform(frame.bodies, values.begin(),
                           [](const ShownBody& body) { return length(body.def.velocity); });
    return values;
  }
  for (const ShownContact& contact : frame.contacts) {
    if (frame.digest_of(contact.a).sensor || frame.digest_of(contact.b).sensor) continue;
    for (const BodyId id : {contact.a, contact.b}) {
      if (!frame.find(id) || frame.digest_of(id).immovable) continue;
      float& value = values[frame.slots[id.index]];
      value = std::max(value, by == ColorBy::load ? contact.load : contact.depth);
    }
  }
  return values;
}

}  // namespace

ImU32 color_of(const Frame& frame, const ShownBody& body) {
  const bool two = frame.selected.size() == 2;
  if (body.selected) return two && body.id == frame.selected[1] ? palette::b : palette::a;
  if (frame.focus && body.id == frame.focus->b) return two ? palette::text : palette::b;
  if (frame.focus && body.id == frame.focus->a)
    return frame.selected.empty() ? palette::a : palette::text;
  if (body.look->color) return rgb(*body.look->color);
  return body.def.mass == infinite_mass ? palette::wall : palette::body;
}

ImU32 color_of(const Frame& frame, BodyId id) {
  const ShownBody* body = frame.find(id);
  return body ? color_of(frame, *body) : palette::dim;
}

const std::vector<ImU32>& Coloring::colors() {
  if (made_by_ == by && revision_ == bench_.revision()) return colors_;
  made_by_ = by;
  revision_ = bench_.revision();
  colors_.clear();
  key_.clear();
  const Frame& frame = bench_.frame();
  if (by == ColorBy::overlap) shade(frame, "overlap", palette::mtv);
  if (by == ColorBy::load) shade(frame, "load", palette::load);
  if (by == ColorBy::speed) shade(frame, "speed", palette::text);
  if (by == ColorBy::island || by == ColorBy::sleep) classify(frame);
  if (by == ColorBy::layer) sort_by_layers(frame);
  return colors_;
}

void Coloring::sort_by_layers(const Frame& frame) {
  std::map<std::uint32_t, ImU32> by_layers;
  for (const ShownBody& body : frame.bodies) by_layers.emplace(body.def.layers, palette::line);
  for (auto& [layers, color] : by_layers) {
    if (key_.size() == class_colors.size()) {
      key_.push_back({palette::line, "others"});
      break;
    }
    color = class_colors[key_.size()];
    key_.push_back({color, (key_.empty() ? "layers " : "") + layer_list(layers)});
  }
  for (const ShownBody& body : frame.bodies) colors_.push_back(by_layers[body.def.layers]);
}

void Coloring::shade(const Frame& frame, const std::string& quantity, ImU32 full) {
  const std::vector<float> values = quantities(frame, by);
  const float most = values.empty() ? 0 : std::ranges::max(values);
  colors_.resize(values.size());
  for (std::size_t slot = 0; slot < values.size(); ++slot) {
    if (values[slot] == 0 && frame.bodies[slot].def.mass == infinite_mass) continue;
    // The root keeps a few extreme bodies from leaving all the others dark.
    colors_[slot] = blend(palette::line, full, most > 0 ? std::sqrt(values[slot] / most) : 0);
  }
  key_ = {{palette::line, quantity + " 0"}};
  if (most == 0) return;
  key_.push_back({blend(palette::line, full, 0.5F), brief(most / 4)});
  key_.push_back({full, brief(most)});
}

void Coloring::classify(const Frame& frame) {
  const Trace* trace = bench_.trace_if_cheap();
  if (!trace) {
    key_ = {{palette::body, bench_.timeline().step() == 0 ? "take a step to see the colours"
                                                          : "pause to see the colours"}};
    return;
  }
  colors_.resize(frame.bodies.size());
  std::set<std::uint32_t> islands;
  for (const TraceBody& body : trace->bodies) {
    if (!frame.find(body.id) || body.activity == Activity::wall) continue;
    ImU32& color = colors_[frame.slots[body.id.index]] = palette::line;
    if (by == ColorBy::sleep && body.activity == Activity::awake) color = palette::contact;
    if (by != ColorBy::island || body.island == 0) continue;
    color = class_colors[body.island % class_colors.size()];
    islands.insert(body.island);
  }
  if (by == ColorBy::sleep) {
    key_ = {{palette::contact, "awake"}, {palette::line, "asleep"}};
  } else {
    key_ = {{class_colors[1], counted(islands.size(), "island", "islands")},
            {palette::line, "in none"}};
  }
}

}  // namespace shove::editor
