#pragma once

#include <string>
#include <vector>

#include <shove/scene/map.hpp>

#include "debug/comparison.hpp"

// Each command returns the exit status, and throws Error for bad input.

namespace shove::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_interrupted = 130;

struct RunOptions {
  std::string scene;
  int steps = -1;  ///< Negative: to the last expectation.
  int every = 0;   ///< 0: only the last state.
  bool json = false;
};

struct TestOptions {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::string junit;
  std::string pages;  ///< A folder.
  bool update = false;
};

struct ShrinkOptions {
  std::string scene;
  std::string output;
  bool simplify = false;
};

struct SweepOptions {
  std::string scene;
  std::string vary;  ///< BODY.FIELD=LOW:HIGH
  bool json = false;
};

struct ReachOptions {
  std::string scene;  ///< Or a map.
  std::string body;
  std::vector<float> at;  ///< Each of these three is empty, or overrides what the body has.
  std::vector<float> radius;
  std::vector<float> size;
  std::vector<std::string> reaches;
  scene::MapOptions taking;
  bool json = false;
};

struct ConvertOptions {
  std::string input;
  std::string output;
  int part = 1;
};

struct DiffOptions {
  std::string first;
  std::string second;
  editor::CompareOptions compare;
};

struct ImportOptions {
  std::string map;
  std::string output;
  scene::MapOptions taking;
};

int run(const RunOptions& options);
int test(const TestOptions& options);
int shrink(const ShrinkOptions& options);
int sweep(const SweepOptions& options);
int reach(const ReachOptions& options);
int convert(const ConvertOptions& options);
int diff(const DiffOptions& options);
int import_map(const ImportOptions& options);

}  // namespace shove::cli
