#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

TEST_CASE("the hero pushes the crate to the wall") {
  const shove::scene::Report report = shove::scene::check(shove::scene::load("scenes/push.json"));
  CHECK_MESSAGE(report.passed(), report.failures());
}
