# The tarball and the .deb: unpacked away from the source, both programs do their jobs.
include(${CMAKE_CURRENT_LIST_DIR}/game.cmake)

set(generators TGZ)
find_program(dpkg_deb dpkg-deb)
if(dpkg_deb)
  list(APPEND generators DEB)
endif()

markdown_block(${manual}/scene-format.md json shove-scene scene)
file(WRITE "${WORK}/push.json" "${scene}")
unset(ENV{DISPLAY})

foreach(generator IN LISTS generators)
  set(folder "${WORK}/${generator}")
  must(${CMAKE_CPACK_COMMAND} --config "${SHOVE_BUILD}/CPackConfig.cmake" -G ${generator}
    -B "${folder}")
  file(GLOB package "${folder}/*.deb" "${folder}/*.tar.gz")
  if(generator STREQUAL DEB)
    must(${dpkg_deb} --extract "${package}" "${folder}/unpacked")
    execute_process(COMMAND ${dpkg_deb} --field "${package}" Depends OUTPUT_VARIABLE depends)
    if(NOT depends MATCHES "libglm-dev.*libstdc")
      message(FATAL_ERROR "The package's dependencies are incomplete: ${depends}")
    endif()
  else()
    file(ARCHIVE_EXTRACT INPUT "${package}" DESTINATION "${folder}/unpacked")
  endif()
  file(GLOB prefix "${folder}/unpacked/*")

  must("${prefix}/bin/shove" test push.json WORKING_DIRECTORY "${WORK}")
  set(wanted include/shove/shove.hpp share/doc/shove/LICENSE share/doc/shove/docs/game.md)
  if(EDITOR)
    must("${prefix}/bin/shove-editor" --steps 5 --do gallery --screenshot "${prefix}/shot.png"
      WORKING_DIRECTORY "${WORK}")
    must(desktop-file-validate "${prefix}/share/applications/shove-editor.desktop")
    list(APPEND wanted shot.png share/doc/shove/licenses/inter.txt
      share/icons/hicolor/scalable/apps/shove-editor.svg)
  endif()
  foreach(path IN LISTS wanted)
    if(NOT EXISTS "${prefix}/${path}")
      message(FATAL_ERROR "${package} lacks ${path}")
    endif()
  endforeach()

  # The source is still there, so this is what shows that the programs read nothing from it.
  file(GLOB programs "${prefix}/bin/*")
  foreach(program IN LISTS programs)
    file(STRINGS "${program}" paths REGEX "(shaders|scenes|fonts)/.*\\.(vert|frag|json|[ot]tf)$")
    if(paths)
      message(FATAL_ERROR "${program} names files that it should hold: ${paths}")
    endif()
  endforeach()
endforeach()
