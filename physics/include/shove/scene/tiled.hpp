#pragma once

// The earlier name of map.hpp.

#include <shove/scene/map.hpp>
