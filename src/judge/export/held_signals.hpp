#pragma once

#include <array>
#include <csignal>

namespace referee::judge::exporting {

/// While it lives, Ctrl-C and the like only take effect at its end, so that whatever was made after
/// it can be cleaned up first. Only one may live at a time.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  /// Throws InputError if a signal is waiting.
  void stop_if_any() const;

 private:
  // The last comes with a write past `ulimit -f`. It is dropped, so that the write's error shows.
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};

  std::array<struct sigaction, kSignals.size()> earlier_{};
};

}  // namespace referee::judge::exporting
