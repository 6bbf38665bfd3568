#pragma once

#include <string>

#include <shove/error.hpp>

namespace shove::cli {

/// Returns `job()`. An Error from playing a scene does not know its file, and gets `path` in front.
template <class Job>
auto naming_file(const std::string& path, Job job) {
  try {
    return job();
  } catch (const Error& error) {
    throw Error(path + ": " + error.what());
  }
}

}  // namespace shove::cli
