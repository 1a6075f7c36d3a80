#include "search/number_values.hpp"

#include <algorithm>

#include "rules/evaluation/arithmetic.hpp"
#include "text/display.hpp"

namespace referee::search {
namespace {

// Values are held in units of 2^-24. A code is 0 if unknown, 2 if waiting, or 2 * value + 1.
constexpr Int128 kOne = Int128{1} << 24;
constexpr Int128 kLargest = Int128{1} << 60;
constexpr std::int64_t kWaitingCode = 2;

/// The integer nearest to 0 strictly between the two, or else the fraction with the smallest
/// power of two below the line.
std::optional<Int128> simplest_between(Int128 low, Int128 high) {
  if (low < 0 && high > 0) return 0;
  if (low < 0) {
    const auto mirrored = simplest_between(-high, -low);
    return mirrored ? std::optional(-*mirrored) : std::nullopt;
  }
  for (Int128 unit = kOne; unit > 0; unit /= 2) {
    const Int128 next = (low / unit + 1) * unit;
    if (next < high) return next;
  }
  return std::nullopt;
}

}  // namespace

NumberValues::NumberValues(rules::MoveGenerator& moves)
    : moves_(moves),
      codes_(moves.width(), moves.budget()),
      agenda_(moves.width(), moves.budget()) {}

std::optional<Outcome> NumberValues::outcome(const rules::Sum& sum, Player mover,
                                             const DepthAlarm& alarm) {
  if (gave_up_) return std::nullopt;
  const rules::Budget::Activity activity(moves_.budget(),
                                         [&] { return text::counted(codes_.size(), "part"); });
  try {
    for (std::size_t index = 0; index < sum.size(); ++index) {
      if (agenda_.run(sum.part(index), *this, alarm) != Agenda::End::done) return std::nullopt;
    }
    const Int128 advantage = mover == Player::first ? *total(sum) : -*total(sum);
    return advantage > 0 ? Outcome::win : Outcome::loss;
  } catch (const NotANumber&) {
    gave_up_ = true;
    return std::nullopt;
  }
}

Agenda::State NumberValues::state_of(Part part) const {
  const std::int64_t code = codes_.get(part.data());
  return code == 0              ? Agenda::State::unknown
         : code == kWaitingCode ? Agenda::State::waiting
                                : Agenda::State::done;
}

void NumberValues::set_waiting(Part part, bool waiting) {
  codes_.set(part.data(), waiting ? kWaitingCode : 0);
}

std::optional<Int128> NumberValues::total(const rules::Sum& sum) {
  Int128 value = 0;
  bool complete = true;
  const Int128* part = sum.values.data();
  for (const Int128 count : sum.counts) {
    const std::int64_t code = codes_.get(part);
    if (code % 2 == 0) {
      agenda_.need(part);
      complete = false;
    } else {
      if (count > kLargest) throw NotANumber{};
      value += count * (code >> 1);
      if (rules::magnitude(value) >= kLargest - kOne) throw NotANumber{};
    }
    part += moves_.width();
  }
  return complete ? std::optional(value) : std::nullopt;
}

bool NumberValues::try_to_value(Part part) {
  Int128 best_for_first = -kLargest;
  Int128 best_for_second = kLargest;
  moves_.for_each_move(part, Player::first, [&](const rules::Sum& option) {
    best_for_first = std::max(best_for_first, total(option).value_or(-kLargest));
    return true;
  });
  moves_.for_each_move(part, Player::second, [&](const rules::Sum& option) {
    best_for_second = std::min(best_for_second, total(option).value_or(kLargest));
    return true;
  });
  if (agenda_.needs_any()) return false;
  const auto value = simplest_between(best_for_first, best_for_second);
  if (!value) throw NotANumber{};
  codes_.set(part.data(), static_cast<std::int64_t>(2 * *value + 1));
  return true;
}

}  // namespace referee::search
