#include "debug/stages.hpp"

namespace shove::editor {

const char* name_of(Stage stage) {
  switch (stage) {
    case Stage::unbury:
      return "unbury";
    case Stage::ricochet:
      return "ricochet";
    case Stage::coupled:
      return "coupled";
    case Stage::push:
      return "push";
    case Stage::jam:
      return "jam";
    case Stage::crowd:
      return "crowd";
    case Stage::wall:
      return "wall";
    case Stage::limit:
      return "limit";
    case Stage::soft:
      return "soft";
    case Stage::slip:
      return "slip";
    case Stage::carry:
      return "carry";
    case Stage::axis:
      return "axis";
  }
  return "";
}

const char* purpose_of(Stage stage) {
  switch (stage) {
    case Stage::unbury:
      return "A body whose middle starts among several walls is lifted clear of them all, and one "
             "in a pile scatters.";
    case Stage::ricochet:
      return "A fast body bounces off a wall, or slides along it, on its way through the step.";
    case Stage::coupled:
      return "Where bodies turn or rub, moves, turns and friction are solved together.";
    case Stage::push:
      return "The pair parts, and the lighter body moves more. In a crowd, loaded bodies weigh "
             "more.";
    case Stage::jam:
      return "The contacts of a group are solved together.";
    case Stage::crowd:
      return "Part of a crowd's overlap is undone, or two bodies are held at their cores.";
    case Stage::wall:
      return "Whatever is still in an infinite mass is moved out, alone.";
    case Stage::limit:
      return "A move is cut short, so that nothing is flung or ends in a wall.";
    case Stage::soft:
      return "Soft bodies that overlap part a little.";
    case Stage::slip:
      return "A body is steered round a wall's corner.";
    case Stage::carry:
      return "A body goes with the sensor that carries it, or a sensor with the body that it is "
             "on.";
    case Stage::axis:
      return "What leads off a body's axis is taken out of its move.";
  }
  return "";
}

}  // namespace shove::editor
