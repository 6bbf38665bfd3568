#include <shove/error.hpp>

#include "platform/page_calls.hpp"
#include "ui/opener.hpp"

namespace shove::editor {
namespace {

class Opener final : public scene::live::Channel {
 public:
  Opener() {
    if (!page_call_game())
      throw Error(
          "A web game opens the editor itself, with attachEditor from shove-physics/editor.");
  }
  Opener(const Opener&) = delete;
  Opener& operator=(const Opener&) = delete;
  ~Opener() override { page_stop_listening(); }

  [[nodiscard]] int connection() const override { return page_game(); }
  [[nodiscard]] std::string receive(std::size_t most) override {
    page_give_game_bytes(most);
    return platform::take_page_text();
  }
  void send(std::string_view bytes) override { page_send_to_game(bytes.data(), bytes.size()); }
  void disconnect() override { page_leave_game(); }
  [[nodiscard]] std::string name() const override { return "the window that opened this one"; }
};

}  // namespace

std::unique_ptr<scene::live::Feed> listen_to_opener() {
  return scene::live::listen(std::make_unique<Opener>());
}

}  // namespace shove::editor
