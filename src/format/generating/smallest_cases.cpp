#include <map>
#include <set>
#include <tuple>

#include "format/generating/cases.hpp"

namespace referee::format {
namespace {

// A case's size is how far its values are from the simplest, and this much for each element.
constexpr std::size_t kSizeOfElement = 2;
constexpr std::size_t kSizeOfPadding = 3;
constexpr std::size_t kMostChoices = 2'000'000;
// Most ways to choose break a promise, and each must be tested.
constexpr std::size_t kMostChoicesWithPromises = 600'000;
constexpr std::size_t kMostChoicesToMend = 20'000;

/// Counts outwards from the simplest value: 0, 1, -1, 2 and so on.
Int128 nth_simplest(Allowed allowed, Int128 nth) {
  const Int128 centre = allowed.simplest();
  const Int128 paired = std::min(allowed.high - centre, centre - allowed.low);
  if (nth <= 2 * paired) return nth % 2 == 1 ? centre + (nth + 1) / 2 : centre - nth / 2;
  return centre + paired < allowed.high ? centre + nth - paired : centre - nth + paired;
}

/// Goes through every way to choose a case up to a size, as an odometer does.
class Odometer : public Choices {
 public:
  Odometer(std::size_t most_size, Mending::Kind mends) : most_size_(most_size), mends_(mends) {}

  Mending mending() override { return {mends_, wheels_.size()}; }

  Int128 integer(std::size_t /*field*/, Allowed allowed) override { return turn(allowed, 1); }

  Int128 element(const Place& place, Allowed allowed) override {
    if (place.is_padding()) {
      if (place.row == 0 && place.column == place.columns) padding_ = turn(allowed, kSizeOfPadding);
      return padding_;
    }
    if (place.index() == 0) size_ += kSizeOfElement * place.count();
    return turn(allowed, 1);
  }

  /// Of the case that was just chosen.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t choices_made() const { return used_; }
  [[nodiscard]] bool left_any_out() const { return left_any_out_ || size_ > most_size_; }

  /// False after the last way.
  bool advance() {
    left_any_out_ = left_any_out();
    wheels_.resize(used_);
    while (!wheels_.empty() && !wheels_.back().can_turn) wheels_.pop_back();
    if (wheels_.empty()) return false;
    ++wheels_.back().position;
    size_ = used_ = 0;
    return true;
  }

 private:
  struct Wheel {
    std::size_t position = 0;
    bool can_turn = false;
  };

  Int128 turn(Allowed allowed, std::size_t size_of_step) {
    if (used_ == wheels_.size()) wheels_.emplace_back();
    Wheel& wheel = wheels_[used_++];
    size_ += wheel.position * size_of_step;
    const bool has_more = wheel.position < allowed.high - allowed.low;
    wheel.can_turn = has_more && size_ + size_of_step <= most_size_;
    left_any_out_ |= has_more && !wheel.can_turn;
    return nth_simplest(allowed, wheel.position);
  }

  std::size_t most_size_;
  Mending::Kind mends_;
  std::vector<Wheel> wheels_;
  std::size_t used_ = 0;
  std::size_t size_ = 0;
  Int128 padding_ = 0;
  bool left_any_out_ = false;
};

struct Enumeration {
  std::vector<Case> cases;
  bool is_complete = false;
};

Enumeration enumerate(const InputFormat& format, std::size_t count, Mending::Kind mends,
                      std::size_t most_choices, const std::function<bool()>& has_time) {
  Odometer first(0, Mending::Kind::none);
  std::ignore = build_case(format, {}, first);

  // By fingerprint, since distinct values can come of several choices.
  std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> ranks;
  std::vector<Case> found;
  std::size_t choices = 0;
  bool is_complete = false;
  for (std::size_t extra = 0; found.size() < count && !is_complete && choices < most_choices;
       extra += 1 + extra / 16) {
    Odometer odometer(first.size() + extra, mends);
    do {
      std::optional<Case> built = build_case(format, {}, odometer);
      choices += odometer.choices_made() + 1;
      if (built && odometer.size() <= first.size() + extra &&
          ranks.try_emplace(fingerprint(*built), odometer.size(), found.size()).second)
        found.push_back(std::move(*built));
      if (has_time && !has_time()) most_choices = 0;
    } while (choices < most_choices && odometer.advance());
    is_complete = choices < most_choices && !odometer.left_any_out();
  }

  std::vector<std::pair<std::size_t, std::size_t>> order;
  order.reserve(ranks.size());
  for (const auto& rank : ranks) order.push_back(rank.second);
  std::ranges::sort(order);
  std::vector<Case> smallest(std::min(count, order.size()));
  for (std::size_t index = 0; index < smallest.size(); ++index)
    smallest[index] = std::move(found[order[index].second]);
  return {std::move(smallest), is_complete};
}

}  // namespace

std::vector<Case> smallest_cases(const InputFormat& format, std::size_t count,
                                 const std::function<bool()>& has_time) {
  auto [cases, is_complete] =
      enumerate(format, count, Mending::Kind::none,
                format.promises ? kMostChoicesWithPromises : kMostChoices, has_time);
  if (!format.promises || is_complete || cases.size() == count) return std::move(cases);

  // The cases that keep the promises have become too rare to find in order.
  std::set<std::uint64_t> prints;
  for (const Case& found : cases) prints.insert(fingerprint(found));
  std::vector<Case> mended =
      enumerate(format, count, Mending::Kind::free, kMostChoicesToMend, has_time).cases;
  std::ranges::sort(mended, {},
                    [](const Case& one) { return std::pair(value_count(one), fingerprint(one)); });
  for (Case& more : mended) {
    if (cases.size() < count && prints.insert(fingerprint(more)).second)
      cases.push_back(std::move(more));
  }
  return std::move(cases);
}

}  // namespace referee::format
