// Typed words and images fly about the window, and change colour on each hit.
// The world is in window coordinates: with no gravity, it does not matter that y points down.

#include <algorithm>
#include <array>
#include <cmath>
#include <list>
#include <string>
#include <utility>

#include <shove/shove.hpp>

#include "window.hpp"
#include "words_pictures.hpp"

namespace words {
namespace {

using example::canvas;
using example::draw_text;
using example::im;
using example::Press;
using example::rgb;
using example::text_size;
using example::Window;

constexpr std::array colors{0xff6b81U, 0xffb454U, 0xf5e663U, 0x6fdc8cU, 0x5cc8ffU, 0xb794ffU};
constexpr ImU32 bright = rgb(0xf0ead8);
constexpr ImU32 dim = rgb(0x8e96ab);
constexpr ImU32 dark = rgb(0x14151c);
constexpr float word_height = 38;
constexpr float widest_word = 480;
constexpr std::size_t most_flyers = 40;

void draw_pill(const std::string& text, Vec2 centre, Vec2 size, ImU32 fill, ImU32 ink) {
  canvas().AddRectFilled(im(centre - size / 2.F), im(centre + size / 2.F), fill, size.y / 2);
  draw_text(text, centre, word_height, ink);
}

/// A word or an image. Destroying it removes its body.
struct Flyer {
  BodyHandle body;
  std::string word;
  const Picture* picture = nullptr;
  std::size_t color = 0;
};

class Sky {
 public:
  void launch_word(const std::string& word) {
    launch(Capsule{std::max(text_size(word, word_height).x - 12, 1.F), 27}, {.word = word});
  }

  void launch_picture() {
    const Picture& picture = pictures_.at(pictures_launched_++ % pictures_.size());
    launch(picture.shape, {.picture = &picture});
  }

  void clear() {
    flyers_.clear();
    hits_ = 0;
  }

  void resize(Vec2 size) {
    if (std::exchange(size_, size) != size) world_.set_settings({.bounds = Aabb{{0, 0}, size}});
  }

  void advance(float seconds) {
    for (int n = clock_.advance(seconds); n > 0; --n) world_.step();
  }

  void draw() const {
    for (const Flyer& flyer : flyers_) {
      const Vec2 at = world_.interpolated_pose(flyer.body.id(), clock_.alpha()).position;
      const ImU32 color = rgb(colors.at(flyer.color % colors.size()));
      if (flyer.picture) {
        const float half = picture_side / 2.F;
        canvas().AddImage(flyer.picture->texture, im(at - half), im(at + half), {0, 0}, {1, 1},
                          color);
      } else {
        const Aabb box = world_.bounding_box(flyer.body.id());
        draw_pill(flyer.word, at, box.max - box.min, color, dark);
      }
    }
  }

  [[nodiscard]] std::string score() const {
    return std::to_string(world_.bodies_in({{0, 0}, size_}).size()) + " flying - " +
           std::to_string(hits_) + " hits";
  }

 private:
  void launch(const Shape& shape, Flyer flyer) {
    // The oldest make room.
    if (flyers_.size() == most_flyers) flyers_.pop_front();
    const Pose pad{{size_.x / 2, size_.y - 90}};
    auto place = world_.free_place(shape, pad, size_.y);
    while (!place && !flyers_.empty()) {
      flyers_.pop_front();
      place = world_.free_place(shape, pad, size_.y);
    }
    flyer.color = launched_++;
    const float heading = std::fmod(static_cast<float>(launched_) * 47, 130.F) - 65;
    flyer.body = BodyHandle(world_, {.shape = shape,
                                     .position = place.value_or(pad.position),
                                     .velocity = rotated({0, -340}, heading),
                                     .bounce = 1});
    // A list never moves its items, and a removed body is never called, so the reference is safe.
    Flyer& kept = flyers_.emplace_back(std::move(flyer));
    world_.set_callbacks(kept.body.id(), {.on_begin = [this, &kept](const Contact&) {
                           ++kept.color;
                           ++hits_;
                         }});
  }

  World world_;
  FixedStep clock_;
  std::array<Picture, 3> pictures_ = paint_pictures();
  std::list<Flyer> flyers_;
  Vec2 size_{0, 0};
  std::size_t launched_ = 0;
  std::size_t pictures_launched_ = 0;
  std::size_t hits_ = 0;
};

class Game {
 public:
  explicit Game(Window& window) : window_(window) {
    sky_.resize(window.size());
    open_menu();
  }

  void frame() {
    sky_.resize(window_.size());
    if (std::exchange(mouse_, window_.mouse()) != window_.mouse() && hovered() >= 0) {
      chosen_ = hovered();
    }
    for (const Press& press : window_.presses()) in_menu_ ? choose(press) : type(press);
    sky_.advance(window_.seconds());
    sky_.draw();
    in_menu_ ? draw_menu() : draw_prompt();
  }

 private:
  static constexpr std::array items{"Play", "Quit"};
  static constexpr Vec2 item_size{240, 58};

  void open_menu() {
    in_menu_ = true;
    typed_.clear();
    sky_.clear();
    for (const char* word : {"push", "bump", "bounce"}) {
      sky_.launch_word(word);
      sky_.launch_picture();
    }
  }

  [[nodiscard]] Vec2 item_centre(int item) const {
    return window_.size() / 2.F + Vec2(0, 20 + 72 * item);
  }

  /// The item under the mouse, or -1.
  [[nodiscard]] int hovered() const {
    for (int item = 0; item < std::ssize(items); ++item) {
      if (contains(Box{item_size}, {item_centre(item)}, mouse_)) return item;
    }
    return -1;
  }

  void choose(const Press& press) {
    if (press.key == GLFW_KEY_UP || press.key == GLFW_KEY_DOWN) chosen_ = 1 - chosen_;
    const int item = press.click ? hovered() : press.key == GLFW_KEY_ENTER ? chosen_ : -1;
    if (item == 1 || press.key == GLFW_KEY_ESCAPE) window_.close();
    if (item == 0) {
      in_menu_ = false;
      sky_.clear();
    }
  }

  void type(const Press& press) {
    if (press.key == GLFW_KEY_ESCAPE) {
      open_menu();
    } else if (press.key == GLFW_KEY_TAB) {
      sky_.launch_picture();
    } else if (press.key == GLFW_KEY_ENTER || press.text == " ") {
      if (!typed_.empty()) sky_.launch_word(std::exchange(typed_, {}));
    } else if (press.key == GLFW_KEY_BACKSPACE) {
      // A UTF-8 character starts at a byte that is not 10xxxxxx.
      while (!typed_.empty() && (typed_.back() & 0xc0) == 0x80) typed_.pop_back();
      if (!typed_.empty()) typed_.pop_back();
    } else if (text_size(typed_ + press.text, word_height).x <= widest_word) {
      typed_ += press.text;
    }
  }

  void draw_menu() {
    canvas().AddRectFilled({0, 0}, im(window_.size()), rgb(0x12131a, 170));
    draw_text("Words", window_.size() / 2.F - Vec2{0, 80}, 56, bright);
    for (int item = 0; item < std::ssize(items); ++item) {
      const bool lit = item == chosen_;
      draw_pill(items.at(item), item_centre(item), item_size, rgb(lit ? 0x5cc8ff : 0x2b2f3b),
                lit ? dark : bright);
    }
    window_.set_title("Words - menu");
  }

  void draw_prompt() {
    const Vec2 pad{window_.size().x / 2, window_.size().y - 90};
    const std::string shown = typed_.empty() ? "type a word" : typed_;
    draw_pill(shown, pad, {text_size(shown, word_height).x + 42, 54}, rgb(0x2b2f3b, 220),
              typed_.empty() ? dim : bright);
    draw_text("Enter or Space send it  ·  Tab send an image  ·  Esc menu", pad + Vec2{0, 60}, 20,
              dim);
    window_.set_title("Words - " + sky_.score() + (typed_.empty() ? "" : " - " + typed_));
  }

  Window& window_;
  Sky sky_;
  std::string typed_;
  Vec2 mouse_{0, 0};
  int chosen_ = 0;
  bool in_menu_ = true;
};

void play(Window& window) {
  Game game(window);
  while (window.next_frame()) game.frame();
}

}  // namespace
}  // namespace words

int main(int argc, char** argv) {
  return example::run(argc, argv, "shove-example-words",
                      "Type words and send them flying. They change colour on each hit.\n"
                      "Enter or Space sends a word, Tab sends an image, and Esc goes to the menu.",
                      words::play);
}
