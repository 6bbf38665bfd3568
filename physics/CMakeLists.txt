include(glm)
include(highway)
include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_library(shove_physics STATIC
  src/broad/nearby.cpp
  src/broad/pair_cache.cpp
  src/broad/pair_lists.cpp
  src/broad/piles.cpp
  src/geometry/convex.cpp
  src/geometry/geometry.cpp
  src/geometry/hull.cpp
  src/geometry/minkowski.cpp
  src/geometry/rotation.cpp
  src/geometry/split_outline.cpp
  src/geometry/validation.cpp
  src/narrow/body_geometry.cpp
  src/narrow/door_frames.cpp
  src/narrow/passage.cpp
  src/narrow/turning.cpp
  src/parallel/worker_pool.cpp
  src/query/casts.cpp
  src/query/debug_draw.cpp
  src/query/free_place.cpp
  src/query/nearest.cpp
  src/query/overlaps.cpp
  src/simd/scalar_kernels.cpp
  src/solver/active_set.cpp
  src/solver/clearance.cpp
  src/solver/crush.cpp
  src/solver/direct.cpp
  src/solver/direct_rows.cpp
  src/solver/drivers.cpp
  src/solver/island.cpp
  src/solver/kernel_loop.cpp
  src/solver/link.cpp
  src/solver/projection.cpp
  src/solver/push_log.cpp
  src/solver/rigid_groups.cpp
  src/solver/ropes.cpp
  src/solver/seams.cpp
  src/step/admission.cpp
  src/step/attachments.cpp
  src/step/bounce.cpp
  src/step/breakage.cpp
  src/step/carrying.cpp
  src/step/commit.cpp
  src/step/constraints.cpp
  src/step/contacts.cpp
  src/step/cores.cpp
  src/step/corner_slip.cpp
  src/step/crowds.cpp
  src/step/depenetration.cpp
  src/step/growth.cpp
  src/step/guards.cpp
  src/step/pairwise.cpp
  src/step/paths.cpp
  src/step/planes.cpp
  src/step/predict.cpp
  src/step/removal.cpp
  src/step/reports.cpp
  src/step/robust.cpp
  src/step/roles.cpp
  src/step/sensors.cpp
  src/step/steering.cpp
  src/step/stepper.cpp
  src/step/tracing.cpp
  src/step/walls.cpp
  src/storage/contact_table.cpp
  src/storage/grid.cpp
  src/storage/memory.cpp
  src/storage/state.cpp
  src/world/body_fields.cpp
  src/world/body_handle.cpp
  src/world/callbacks.cpp
  src/world/continuation.cpp
  src/world/engine.cpp
  src/world/fixed_step.cpp
  src/world/snapshot_bytes.cpp
  src/world/snapshots.cpp
  src/world/validate_state.cpp
  src/world/world.cpp)
add_library(shove::physics ALIAS shove_physics)
shove_target(shove_physics)
set_target_properties(shove_physics PROPERTIES EXPORT_NAME physics POSITION_INDEPENDENT_CODE ON)
# Its sources all include the same headers, so a unity build takes them in one batch.
set_target_properties(shove_physics PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(shove_physics
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
if(NOT MSVC)
  # Position-independent code would otherwise keep the hot loops' helpers from being inlined.
  target_compile_options(shove_physics PRIVATE
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition> $<$<CONFIG:Release>:-O3>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # With its vectoriser on, GCC 12 gives other bits than it does unoptimised, or than Clang.
  target_compile_options(shove_physics PRIVATE -fno-tree-vectorize)
endif()
target_link_libraries(shove_physics PUBLIC glm::glm PRIVATE Threads::Threads)

if(TARGET shove_highway)
  target_sources(shove_physics PRIVATE src/simd/highway_kernels.cpp)
  # Its vectors load and store words of any type as floats.
  set_source_files_properties(src/simd/highway_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fno-strict-aliasing>)
  target_compile_definitions(shove_physics PRIVATE SHOVE_HAS_HIGHWAY)
  target_link_libraries(shove_physics PRIVATE $<BUILD_INTERFACE:shove_highway>)
endif()
