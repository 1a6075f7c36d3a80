#include "web/jobs.hpp"

#include <absl/cleanup/cleanup.h>

#include <utility>

#include "processes/isolation.hpp"

namespace referee::web {
namespace {

constexpr double kSecondsOfGrace = 2;
// A budget counts memory that is in use, and the system what has been set aside.
constexpr std::uint64_t kSetAsideForEachByte = 4;

}  // namespace

Jobs::Result Jobs::run(const Ticket& ticket, const rules::Limits& limits,
                       const std::function<std::string()>& work) {
  std::unique_lock lock(guard_);
  const auto own = running_.emplace(running_.end(), ticket);
  for (auto other = running_.begin(); other != own; ++other) {
    if (other->ticket.page != ticket.page) continue;
    if (other->ticket.edition > ticket.edition) {
      own->is_stale = true;
    } else if (other->ticket.edition < ticket.edition ||
               other->ticket.question == ticket.question) {
      other->is_stale = true;
    }
  }
  lock.unlock();
  const absl::Cleanup leave = [&] {
    const std::lock_guard again(guard_);
    running_.erase(own);
  };

  const rules::Budget clock(limits);
  const auto is_late = [&] { return clock.seconds_spent() > limits.seconds + kSecondsOfGrace; };
  std::optional<std::string> given = processes::run_isolated(
      work, kSetAsideForEachByte * limits.bytes, [&] { return !own->is_stale && !is_late(); });
  if (given) return {End::done, std::move(*given)};
  return {own->is_stale ? End::stale : is_late() ? End::out_of_time : End::failed};
}

}  // namespace referee::web
