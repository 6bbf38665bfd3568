#include <algorithm>
#include <atomic>
#include <filesystem>

#include <shove/scene/live.hpp>

#include "games.hpp"
#include "live/address.hpp"
#include "live/socket.hpp"
#include "record/outlet.hpp"
#include "support/waiting.hpp"

namespace shove::scene::testing {
namespace {

using test::eventually;

struct Watched : test::OwnStateFolder {
  /// Steps until the editor has the game's present.
  bool catch_up() {
    const auto linked = [&] {
      poll();
      horde.play(1);
      return recorder.status().watched;
    };
    if (!eventually(linked)) return false;
    horde.play(1);
    return has_present();
  }
  bool has_present() {
    return eventually([&] {
      poll();
      return run() && run()->hashes.back() == horde.world.hash();
    });
  }
  void poll() { feed->poll(1 << 20); }
  [[nodiscard]] std::shared_ptr<const Scene> run() { return feed->run(); }

  Horde horde{20};
  Recorder recorder{horde.world, 1};
  std::unique_ptr<live::Feed> feed = live::listen(state_folder(), 0);
};

}  // namespace

TEST_CASE_FIXTURE(Watched,
                  "an editor gets a game's past and present, whichever starts or restarts") {
  feed.reset();
  horde.give_names(recorder);
  recorder.stream();
  horde.play(100);
  CHECK_FALSE(recorder.status().watched);
  for (int editor = 0; editor < 2; ++editor) {
    feed = live::listen(state_folder(), 0);
    REQUIRE(catch_up());
    CHECK(last_step(*run()) >= 60);
    CHECK(run()->bodies[0].name == "hero");
    CHECK(check(*run()).passed());
    feed.reset();
    CHECK(eventually([&] { return !recorder.status().watched; }));
  }
  feed = live::listen(state_folder(), 0);
  REQUIRE(catch_up());
  const auto first = run();
  recorder.stop_streaming();
  CHECK(eventually([&] { return poll(), !feed->has_game(); }));
  recorder.stream({.port = live::look_up(state_folder(), 0)->port});
  REQUIRE(catch_up());
  CHECK(run() != first);
}

TEST_CASE_FIXTURE(Watched, "a watched game may roll back, and its bodies keep their names") {
  recorder.stream();
  REQUIRE(catch_up());
  Snapshot snapshot;
  horde.world.save(snapshot);
  for (int attempt = 0; attempt < 3; ++attempt) {
    horde.world.restore(snapshot);
    recorder.name(horde.world.add({.position = {30, attempt}}), "bolt");
    horde.play(20 - attempt);
    REQUIRE(has_present());
  }
  CHECK(check(*run()).passed());
  CHECK(feed->id_of("bolt") == horde.world.bodies().back());
}

TEST_CASE_FIXTURE(Watched, "only the user can read the token, and neither side trusts a stranger") {
  namespace fs = std::filesystem;
  CHECK(fs::status(state_folder() / "live").permissions() == fs::perms::owner_all);
  const live::Address address = *live::look_up(state_folder(), 0);
  live::Socket stranger = *live::Socket::connect(address.port);
  std::string greeting = tape::header(0) + std::string(live::token_bytes, 'f');
  std::string heard;
  CHECK(eventually([&] {
    stranger.send(greeting);
    poll();
    stranger.receive(heard, 100);
    return !stranger.is_open();
  }));
  CHECK((heard.empty() && !feed->has_game()));
  feed.reset();
  CHECK(fs::is_empty(state_folder() / "live"));

  live::Acceptor squatter(0);
  static_cast<void>(live::announce(state_folder(), squatter.port()));
  recorder.stream();
  std::optional<live::Socket> game;
  REQUIRE(eventually([&] { return (game = squatter.accept()).has_value(); }));
  std::string answer(live::token_bytes, '0');
  CHECK(eventually([&] {
    horde.play(1);
    game->send(answer);
    game->receive(heard, 1000);
    return !game->is_open();
  }));
  CHECK(heard.size() <= tape::header_bytes + live::token_bytes);
}

TEST_CASE_FIXTURE(Watched, "a game that has not allowed it takes no orders") {
  recorder.stream();
  REQUIRE(catch_up());
  feed->send(live::Allow{0});
  feed->send(live::Edit{RemoveBody{}, horde.hero});
  for (int n = 0; n < 10; ++n) REQUIRE(catch_up());
  CHECK(horde.world.contains(horde.hero));
  CHECK_FALSE(feed->is_controllable());
}

TEST_CASE_FIXTURE(Watched, "a breakpoint stops the game in its step, and a lost editor frees it") {
  const BodyId bolt = horde.world.add({.position = {100, 0}});
  const BodyId target = horde.world.add({.position = {104, 0}});
  std::vector<std::uint64_t> held_at;
  const auto while_paused = [&] {
    const std::uint64_t step = horde.world.step_count();
    if (!held_at.empty() && held_at.back() == step) return true;
    held_at.push_back(step);
    if (held_at.size() == 1) {
      CHECK(std::ranges::any_of(horde.world.events(),
                                [&](const Event& event) { return event.involves(target); }));
      CHECK(eventually([&] { return poll(), feed->is_held(); }));
      feed->send(live::Allow{1});
    } else {
      feed.reset();
    }
    return true;
  };
  recorder.stream({.control = true, .while_paused = while_paused});
  REQUIRE(catch_up());
  feed->send(std::vector{live::BreakAt{live::BreakOn::begin, target}});
  feed->send(live::Edit{set_velocity("", {60, 0}), bolt});
  CHECK(eventually([&] { return horde.play(1), feed == nullptr; }));
  REQUIRE(held_at.size() == 2);
  CHECK(held_at[1] == held_at[0] + 1);
  CHECK(check(recorder.scene()).passed());
}

TEST_CASE("an outlet whose reader stalls drops its backlog, and starts again when it wakes") {
  using record::Outlet;
  std::atomic<bool> awake = false;
  Outlet outlet(Outlet::Wish::next_blocks, [&](Outlet& self) {
    while (self.rest(std::chrono::milliseconds(1))) {
      if (awake) static_cast<void>(self.take_chunk());
    }
  });
  const auto block = std::make_shared<const tape::Block>(tape::Block{std::string(1 << 20, 'x')});
  long most_held = 0;
  for (int n = 0; n < 100; ++n) {
    outlet.push({block});
    most_held = std::max(most_held, block.use_count() - 1);
  }
  CHECK(most_held == Outlet::max_backlog >> 20U);
  CHECK(block.use_count() == 1);
  awake = true;
  CHECK(eventually([&] { return outlet.wish() == Outlet::Wish::last_checkpoint; }));
}

TEST_CASE_FIXTURE(Watched,
                  "a growing file is followed, from before it exists and when it is replaced") {
  feed = live::follow(path() / "run.shove");
  poll();
  CHECK_FALSE(feed->has_game());
  for (int game = 0; game < 2; ++game) {
    const auto before = run();
    recorder.append_to(path() / "run.shove");
    horde.play(30);
    REQUIRE(has_present());
    CHECK(run() != before);
    CHECK(check(*run()).passed());
  }
  recorder.append_to({});
  CHECK(eventually([&] { return poll(), !feed->has_game(); }));
}

}  // namespace shove::scene::testing
