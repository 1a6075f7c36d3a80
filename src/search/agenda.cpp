#include "search/agenda.hpp"

#include <algorithm>

namespace referee::search {

Agenda::End Agenda::run(Part root, Valuation& valuation, const DepthAlarm& alarm) {
  stack_.assign(root.begin(), root.end());
  try {
    const End end = work(valuation, alarm);
    abandon(valuation);
    return end;
  } catch (...) {
    abandon(valuation);
    throw;
  }
}

// The parts that are waiting form the path from the root, so needing one of them is a cycle.
Agenda::End Agenda::work(Valuation& valuation, const DepthAlarm& alarm) {
  std::uint64_t depth = 0;
  std::uint64_t alarm_depth = kFirstAlarmDepth;
  while (!stack_.empty()) {
    const Part part = Part(stack_).last(width_);
    const State state = valuation.state_of(part);
    needed_.clear();
    if (state == State::done || valuation.try_to_value(part)) {
      if (state == State::waiting) --depth;
      stack_.resize(stack_.size() - width_);
      continue;
    }
    valuation.set_waiting(part, true);
    if (!push_needed(valuation)) return End::cycle;
    if (state == State::unknown && ++depth >= alarm_depth) {
      if (alarm(depth)) return End::stopped;
      alarm_depth *= kAlarmDepthFactor;
    }
  }
  return End::done;
}

// The smallest goes on top. Then most parts find all their options valued at the first try.
bool Agenda::push_needed(const Valuation& valuation) {
  order_.clear();
  budget_.make_room(order_, needed_.size() / width_);
  for (std::size_t at = 0; at < needed_.size(); at += width_) order_.push_back(&needed_[at]);
  std::ranges::sort(order_, [&](const Int128* one, const Int128* other) {
    budget_.spend();
    return std::lexicographical_compare(other, other + width_, one, one + width_);
  });
  budget_.make_room(stack_, needed_.size());
  for (const Int128* part : order_) {
    if (valuation.state_of({part, width_}) == State::waiting) return false;
    stack_.insert(stack_.end(), part, part + width_);
  }
  return true;
}

void Agenda::abandon(Valuation& valuation) {
  for (std::size_t at = 0; at < stack_.size(); at += width_) {
    const Part part = Part(stack_).subspan(at, width_);
    if (valuation.state_of(part) == State::waiting) valuation.set_waiting(part, false);
  }
  if (stack_.empty()) return;
  // An attempt that failed may have filled the memory that its fallback needs.
  stack_ = std::vector<Int128>();
  needed_ = std::vector<Int128>();
  order_ = std::vector<const Int128*>();
}

}  // namespace referee::search
