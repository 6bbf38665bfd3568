#pragma once

#include <shove/scene/map.hpp>

#include "files/documents.hpp"
#include "files/effort.hpp"
#include "files/report.hpp"
#include "model/properties.hpp"

namespace shove::scene::maps {

/// What the reader of either format works with.
struct Reading {
  const MapOptions& options;
  Documents& documents;
  PropertySorter& properties;
  Report& report;
  Effort& effort;
};

}  // namespace shove::scene::maps
