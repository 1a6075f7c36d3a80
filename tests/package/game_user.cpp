// Uses referee/game.hpp as docs/library.md does, and fails on a wrong answer.

#include <referee/game.hpp>

int main() {
  const auto game = referee::Game::parse("state n; move n - k for k in {1, 3, 4}");
  if (game.solve("7 8") != "Second\nFirst\n" || game.grundy({{"n", 6}}) != 2 ||
      game.analyze({.seconds = 30}).status != referee::Finding::Status::proved)
    return 1;
  // Its exceptions must cross from the shared library.
  try {
    std::stop_source stop;
    stop.request_stop();
    return static_cast<int>(game.emit({.stop = stop.get_token()}).source.size()) | 1;
  } catch (const referee::Cancelled&) {
    return 0;
  }
}
