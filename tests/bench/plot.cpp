#include "bench/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shove::bench {
namespace {

constexpr double width = 720;
constexpr double left = 90;
constexpr double right = 60;
constexpr double top = 66;
constexpr double bar_height = 15;
constexpr double group_gap = 14;
constexpr std::array colours{"#b7cde8", "#6b9bd2", "#1f5496"};

std::string text(double x, double y, const std::string& words, const char* style = "") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, style, words);
}

std::string bar(double x, double y, double length, std::size_t series) {
  return fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{}' fill='{}'/>\n", x, y,
                     length, bar_height - 2, colours.at(series));
}

}  // namespace

std::string plot_ratios(const std::string& title, const std::vector<std::string>& series,
                        const std::vector<BarGroup>& groups) {
  double largest = 1;
  for (const BarGroup& group : groups) largest = std::max(largest, std::ranges::max(group.ratios));
  const double scale = (width - left - right) / largest;
  std::string body = text(left, 24, title, "font-size='16' font-weight='bold'");
  for (std::size_t i = 0; i < series.size(); ++i) {
    const double x = left + 140 * static_cast<double>(i);
    body += bar(x, 37, 13, i) + text(x + 19, 48, series[i]);
  }
  double y = top;
  for (const BarGroup& group : groups) {
    const double middle = y + bar_height * static_cast<double>(series.size()) / 2;
    body += text(left - 10, middle + 3, group.label, "text-anchor='end' font-size='14'");
    for (std::size_t i = 0; i < group.ratios.size(); ++i, y += bar_height) {
      const double length = group.ratios[i] * scale;
      body += bar(left, y, length, i);
      body += text(left + length + 5, y + 11, fmt::format("{:.1f}x", group.ratios[i]));
    }
    y += group_gap;
  }
  body += fmt::format("<path d='M{:.1f} {} V{}' stroke='#c2410c' stroke-width='1.5'/>\n",
                      left + scale, top - 6, y - 6);
  body += text(left + scale, y + 8, "the same speed", "text-anchor='middle' fill='#c2410c'");
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' font-family='sans-serif' "
      "font-size='12' fill='#222'>\n<rect width='{0}' height='{1}' fill='white'/>\n{2}</svg>\n",
      width, y + 20, body);
}

}  // namespace shove::bench
