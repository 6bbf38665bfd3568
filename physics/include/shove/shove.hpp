#pragma once

/// @file
/// The whole engine. Scene files and recordings are under `<shove/scene/>`.

#include <shove/body.hpp>
#include <shove/body_handle.hpp>
#include <shove/contact.hpp>
#include <shove/debug_draw.hpp>
#include <shove/error.hpp>
#include <shove/fixed_step.hpp>
#include <shove/geometry.hpp>
#include <shove/math.hpp>
#include <shove/query.hpp>
#include <shove/settings.hpp>
#include <shove/shape.hpp>
#include <shove/trace.hpp>
#include <shove/world.hpp>
