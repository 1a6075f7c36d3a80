#include "judge/export/held_signals.hpp"

#include <atomic>

#include "text/error.hpp"

namespace referee::judge::exporting {
namespace {

std::atomic<int> waiting_signal = 0;

extern "C" void hold_signal_for_export(int signal) {
  if (signal != SIGXFSZ) waiting_signal = signal;
}

}  // namespace

// A mask would not do: any worker thread that the solver left could still take the signal.
HeldSignals::HeldSignals() {
  struct sigaction holding{};
  holding.sa_handler = hold_signal_for_export;
  holding.sa_flags = SA_RESTART;
  for (std::size_t index = 0; index < kSignals.size(); ++index) {
    ::sigaction(kSignals[index], nullptr, &earlier_[index]);
    if (earlier_[index].sa_handler != SIG_IGN) ::sigaction(kSignals[index], &holding, nullptr);
  }
}

HeldSignals::~HeldSignals() {
  for (std::size_t index = 0; index < kSignals.size(); ++index)
    ::sigaction(kSignals[index], &earlier_[index], nullptr);
  if (const int signal = waiting_signal.exchange(0); signal != 0) std::raise(signal);
}

void HeldSignals::stop_if_any() const {
  if (waiting_signal != 0) throw text::InputError("interrupted");
}

}  // namespace referee::judge::exporting
