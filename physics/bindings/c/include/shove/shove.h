/// @file
/// Shove in C99. Link libshove. docs/c.md is the manual.
///
/// - A call gives SHOVE_OK, or changes nothing and leaves a message for shove_last_error.
/// - Results come back through the last parameters. Pass NULL for one that is not wanted.
/// - A call that takes `items`, `capacity` and `count` writes as many items as fit, and sets
///   `count` to how many there are.
/// - Start a struct from its shove_default_ function, or from zeros if it has none. Structs never
///   change size: later fields take the place of `reserved`, which is not yours to write.
/// - NULL for settings, a filter, options or a rule means the default.
/// - Texts and paths are UTF-8. Nothing that is passed in need outlive the call, but a `context`.
/// - Use a world, with its recorders, from one thread at a time. So too for each other handle.

#ifndef SHOVE_SHOVE_H
#define SHOVE_SHOVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each needs those above it.
// clang-format off
#include <shove/c/basics.h>
#include <shove/c/shapes.h>
#include <shove/c/bodies.h>
#include <shove/c/world.h>
#include <shove/c/queries.h>
#include <shove/c/debugging.h>
#include <shove/c/recorder.h>
#include <shove/c/map.h>
// clang-format on

#ifdef __cplusplus
}
#endif

#endif
