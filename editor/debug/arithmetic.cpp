// Typed numbers. The shove command shares the rest of text.hpp, and does without the parser.

#include <cmath>
#include <limits>
#include <numbers>

#include <muParser.h>

#include <shove/error.hpp>

#include "debug/text.hpp"

namespace shove::editor {
namespace {

double evaluate(std::string_view field, std::string_view text) {
  const std::string refusal =
      std::string(field) + ": \"" + std::string(text) + "\" is not a finite number";
  try {
    mu::Parser parser;
    parser.DefineConst("pi", std::numbers::pi);
    parser.SetExpr(std::string(text));
    const double value = parser.Eval();
    // To the parser, "1,5" is a list of two.
    if (parser.GetNumResults() != 1) throw Error(refusal + "; decimals take a point");
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) throw Error(refusal);
    return value;
  } catch (const mu::ParserError& fault) {
    throw Error(refusal + ". " + fault.GetMsg());
  }
}

}  // namespace

float parse_number(std::string_view field, std::string_view text) {
  return static_cast<float>(evaluate(field, text));
}

int parse_count(std::string_view field, std::string_view text) {
  const double value = evaluate(field, text);
  if (value < 0 || value > 1e9 || value != std::floor(value)) {
    throw Error(std::string(field) + ": \"" + std::string(text) +
                "\" is not a whole number from 0 to a billion");
  }
  return static_cast<int>(value);
}

}  // namespace shove::editor
