// The answer at x from the answer at one smaller value, such as x / 2. Which value, and how, may
// depend on a remainder of x. The formula scans the chain of such values from its foot.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "patterns/synthesis/methods/methods.hpp"
#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kFewestKnown = 40;
constexpr Number kFirstFitted = 12;
constexpr int kDearestStep = 24;
constexpr int kMostLinksForBit = 4;
constexpr Effort kForStep{1200, 128, {1, 2'000'000}, 4};

/// The value before x is `(x - less) / divisor`.
struct Link {
  Number less;
  Number divisor;

  [[nodiscard]] Number from(Number x) const { return (x - less) / divisor; }
};
constexpr auto kLinks =
    std::to_array<Link>({{0, 2}, {1, 1}, {0, 3}, {2, 1}, {-1, 2}, {2, 2}, {0, 4}, {0, 10}});

class Recurrence {
 public:
  Recurrence(const Function& function, const Task& task, Desk& desk)
      : function_(function), task_(task), desk_(desk) {
    low_ = function.points.front().key;
    for (const auto [key, answer] : function.dense_points()) {
      if (key == low_ + std::ssize(answers_)) answers_.push_back(answer);
    }
    Column keys{std::vector<Number>(answers_.size())};
    std::iota(keys.values.begin(), keys.values.end(), low_);
    key_ = Term::leaf(with_loop_marks("$y"), Sort::number, std::move(keys), kCostOfVariable);
  }

  Term with_modulus(Number modulus) {
    if (answers_.size() < kFewestKnown || low_ < 0 || low_ > 2) return {};
    links_.assign(static_cast<std::size_t>(modulus), kLinks[0]);
    Term step;
    Term before;
    for (Number remainder = modulus; remainder-- > 0;) {
      Link& link = links_[static_cast<std::size_t>(remainder)];
      Term own;
      for (const auto* each = kLinks.begin(); !own && each != kLinks.end(); ++each)
        own = step_for(link = *each, modulus, remainder);
      if (!own) return {};
      const auto extend = [&](Term& whole, const Term& part) {
        whole = !whole || whole.text() == part.text()
                    ? part
                    : by_cases(equals(key_ % modulus, remainder), part, whole);
      };
      extend(step, own);
      extend(before, (key_ + -link.less) / link.divisor);
    }
    return formula_of(step, before);
  }

 private:
  [[nodiscard]] Task step_task(const Link& link) const {
    Task steps{.sort = Sort::number};
    std::ranges::copy_if(task_.seeds, std::back_inserter(steps.seeds), &Term::is_constant);
    Column earlier;
    for (std::size_t place = 0; place < answers_.size(); ++place) {
      const Number before = link.from(low_ + static_cast<Number>(place));
      earlier.values.push_back(before < low_ ? kNone
                                             : answers_[static_cast<std::size_t>(before - low_)]);
      steps.rows.push_back(static_cast<std::uint32_t>(place));
    }
    steps.answers = answers_;
    steps.seeds.insert(steps.seeds.end(), {key_, Term::leaf(with_loop_marks("$s"), Sort::number,
                                                            std::move(earlier), kCostOfVariable)});
    return steps;
  }

  Term step_for(const Link& link, Number modulus, Number remainder) {
    const Task steps = step_task(link).where([&](std::size_t place) {
      const Number key = low_ + static_cast<Number>(place);
      return key >= kFirstFitted && key % modulus == remainder;
    });
    Desk own{desk_.budget, kDearestStep};
    return enumerated(steps, kForStep, own).formula;
  }

  [[nodiscard]] Number before(Number key) const {
    return links_[static_cast<std::size_t>(key) % links_.size()].from(key);
  }

  /// How many links a chain needs for each bit of its head. Nothing if it does not fall fast.
  [[nodiscard]] std::optional<int> links_for_bit() const {
    int most = 1;
    for (Number head = kFirstFitted; head < 1 << 14; ++head) {
      int links = 0;
      const int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(head)));
      for (Number key = head; key > 2 && links <= kMostLinksForBit * bits; key = before(key))
        ++links;
      most = std::max(most, (links + bits - 1) / bits);
    }
    return most <= kMostLinksForBit ? std::optional(most) : std::nullopt;
  }

  [[nodiscard]] Term formula_of(const Term& step, const Term& before_key) const {
    const std::optional<int> links = links_for_bit();
    if (!links) return {};
    const auto answer_at = [&](Number key) {
      return answers_[static_cast<std::size_t>(key - low_)];
    };
    Number foot = kFirstFitted - 1;
    while (foot > low_ && before(foot) >= low_ && before(foot) < foot &&
           step.at([&](const std::string& leaf) {
             return leaf == key_.text() ? foot : answer_at(before(foot));
           }) == answer_at(foot))
      --foot;
    const Term first =
        foot == low_
            ? Term::constant(answers_[0])
            : Term::call("#1[#2]",
                         {Term::table({answers_.begin(), answers_.begin() + (foot - low_ + 1)}),
                          key_ + -low_});
    const std::string text = with_loop_marks(
        fmt::format("scan($y <= {0} ? ({1}) : ({2}) for $y in reversed(scan($y <= {0} ? $y : ({3}) "
                    "for $i in 1..{4}bit_length({5}) from $y = {5})) from $s = 0)[-1]{6}",
                    foot, first.text(), step.text(), before_key.text(),
                    *links > 1 ? fmt::format("{} * ", *links) : "", function_.term.text(),
                    task_.sort == Sort::condition ? " == 1" : ""));
    return task_.taken_on_trust(
        text, first.cost() + step.cost() + before_key.cost() + 2 * kCostOfVariable);
  }

  const Function& function_;
  const Task& task_;
  Desk& desk_;
  Number low_ = 0;
  std::vector<Number> answers_;  // for the keys from `low_` on
  Term key_;
  std::vector<Link> links_;  // by remainder
};

}  // namespace

Term by_recurrence(const Task& task, Desk& desk) {
  for (const Term& variable : task.variables()) {
    const std::optional<Function> function = Function::of(variable, task);
    if (!function) continue;
    Recurrence recurrence(*function, task, desk);
    for (const Number modulus : {1, 2, 3, 4}) {
      if (Term found = recurrence.with_modulus(modulus)) return found;
    }
  }
  return {};
}

}  // namespace referee::patterns::synthesis
