#include "junit.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/text.hpp>

namespace shove::cli {
namespace {

/// For an attribute or for content. What XML cannot hold at all becomes U+FFFD.
std::string escaped(std::string raw) {
  std::string text = scene::valid_utf8(std::move(raw));
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = text.find(forbidden, at)) != std::string::npos;)
      text[at + 2] = '\xBD';
  }
  std::string xml;
  for (const char c : text) {
    if (std::string_view("<>&\"\t\r\n").find(c) != std::string_view::npos) {
      xml += fmt::format("&#{};", int{c});
    } else if (static_cast<unsigned char>(c) < ' ') {
      xml += "\xEF\xBF\xBD";
    } else {
      xml += c;
    }
  }
  return xml;
}

std::string case_xml(const TestResult& result) {
  const std::string start =
      fmt::format(R"(    <testcase classname="shove" name="{0}" file="{0}" time="{1:.3f}")",
                  escaped(result.path), result.seconds);
  if (result.outcome == Outcome::passed) return start + "/>\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                     result.outcome == Outcome::failed ? "failure" : "error",
                     escaped(result.details.substr(0, result.details.find('\n'))),
                     escaped(result.details));
}

}  // namespace

std::string junit_xml(std::span<const TestResult> results) {
  std::string cases;
  double seconds = 0;
  for (const TestResult& result : results) {
    cases += case_xml(result);
    seconds += result.seconds;
  }
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(results, outcome, &TestResult::outcome);
  };
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="shove" tests="{}" failures="{}" errors="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     results.size(), count(Outcome::failed), count(Outcome::unreadable), seconds,
                     cases);
}

}  // namespace shove::cli
