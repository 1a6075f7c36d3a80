#include "judge/suite.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <utility>

#include <map>
#include <utility>
#include "format/generating/cases.hpp"
#include "judge/testing/aims.hpp"
#include "judge/testing/coverage.hpp"
#include "judge/testing/mixing.hpp"
#include "judge/testing/outcomes.hpp"
#include "judge/testing/packer.hpp"
#include "judge/testing/reach.hpp"

namespace referee::judge {
namespace {

using format::Case;

constexpr Quota kFirstAlone{.files = 4, .single_files = 4, .cases = 4, .values = 1'000'000};
constexpr Quota kSmallest{.files = 8, .single_files = 160, .cases = 800, .values = 1'000'000};
constexpr Quota kEdges{.files = 12, .single_files = 240, .cases = 1000, .values = 4'000'000};
constexpr Quota kSmallRandom{.files = 8, .single_files = 120, .cases = 600, .values = 1'000'000};
constexpr Quota kLargeRandom{.files = 4, .single_files = 16, .cases = 24, .values = 1'500'000};
constexpr Quota kLopsided{.files = 4, .single_files = 32, .cases = 80, .values = 1'000'000};
constexpr Quota kHeaviest{.files = 8, .single_files = 12, .cases = 12, .values = 4'000'000};

constexpr std::uint64_t kStepsForGroup = 16'000'000;
constexpr std::uint64_t kStepsForHeavyCase = 40'000'000;
constexpr std::array kSmallSizes{2, 3, 5, 8, 14, 40};

template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(items));
}

/// Takes from both in turn, so that a quota cuts neither off.
std::vector<Solved> interleaved(std::vector<Solved> one, std::vector<Solved> other,
                                std::size_t run) {
  std::vector<Solved> both;
  for (std::size_t first = 0; first < std::max(one.size(), other.size()); first += run) {
    for (std::vector<Solved>* list : {&one, &other}) {
      for (std::size_t index = first; index < std::min(first + run, list->size()); ++index)
        both.push_back(std::move((*list)[index]));
    }
  }
  return both;
}

class SuiteMaker {
 public:
  SuiteMaker(Oracle& oracle, std::uint64_t seed)
      : oracle_(oracle),
        format_(oracle.format()),
        random_(seed),
        smallest_(solved_smallest()),
        packer_(oracle, smallest_.front()),
        reaches_(find_reaches(oracle)) {}

  /// These come before anything else that draws from the seed.
  std::vector<Test> small_random_tests() {
    const std::size_t count = packer_.room_in(kSmallRandom);
    pool_ = oracle_.is_plain() ? drawn_in_any_order(2 * count) : drawn_by_size(2 * count);
    append(pool_, hard_cases());
    oracle_.allow((oracle_.is_plain() ? 3 : 1) * kStepsForGroup, kStepsForGroup / 20);
    add_rare_outcomes(hunt(), pool_, count / 2);
    if (!oracle_.is_plain()) {
      oracle_.allow(kStepsForGroup, kStepsForGroup / 40);
      add_scarce_answers(hunt(), pool_, smallest_, count);
    }
    leave_out_smallest(count / 4);
    pool_ = balanced(hunt(), std::move(pool_), count);
    // With a copy, as the smallest cases have yet to take their places.
    return Packer(packer_).pack(Group::random, pool_, kSmallRandom);
  }

  Suite whole_suite(StatedOutputs stated) {
    std::vector<Test> random = small_random_tests();
    const std::vector<Solved> heavy = heavy_cases();
    Suite suite = example_tests(oracle_, stated);
    const std::size_t examples = suite.tests.size();
    append(suite.tests, packer_.pack(Group::smallest, smallest_, kFirstAlone, 1));
    append(suite.tests, packer_.pack(Group::smallest, smallest_, kSmallest));
    append(suite.tests, packer_.pack(Group::edge, edge_cases(), kEdges));
    append(suite.tests, std::move(random));
    append(suite.tests, packer_.pack(Group::random, large_random_cases(), kLargeRandom));
    append(suite.tests, packer_.pack(Group::heaviest, heavy, kHeaviest, 1));
    if (packer_.most_cases() > 1) append(suite.tests, files_of_many(heavy));
    std::vector<std::vector<Test>> lopsided;
    lopsided.reserve(reaches_.lopsided.size());
    for (const format::Reach& reach : reaches_.lopsided)
      lopsided.push_back(packer_.pack(Group::random, lopsided_cases(reach), kLopsided));
    const std::string shortfall = shortfall_of(std::span(suite.tests).subspan(examples), lopsided);
    for (std::vector<Test>& tests : lopsided) append(suite.tests, std::move(tests));
    // A built-in problem brings hard cases of its own.
    if (oracle_.problem().rules()) append(suite.tests, aimed_tests(hunt(), packer_));
    oracle_.allow(kStepsForGroup, kStepsForGroup / 20);
    append(suite.tests, fullest_files(hunt(), packer_, smallest_.front()));
    // Clang refuses libstdc++ 12's stable_sort, for a deprecated call within it.
    std::map<Group, std::vector<Test>> by_group;
    for (Test& test : std::exchange(suite.tests, {}))
      by_group[test.group].push_back(std::move(test));
    for (auto& [group, tests] : by_group) append(suite.tests, std::move(tests));
    // A group can be empty where the format allows few cases.
    std::erase_if(suite.tests, [](const Test& test) { return test.case_count() == 0; });
    add_notes(suite, shortfall);
    return suite;
  }

  void add_notes(Suite& suite, const std::string& shortfall) const {
    suite.reaches_limits = reach_.spans.empty() && shortfall.empty();
    if (!suite.reaches_limits) {
      const bool is_for_promises =
          format_.promises && (reach_.spans.empty() || !reaches_.met_slow_case);
      const std::string cause = is_for_promises ? "cases that keep the promises grow hard to find"
                                                : "quick exact answers end";
      suite.notes.push_back("the tests stop short of the judge's limits, where " + cause +
                            (shortfall.empty() ? "" : ": " + shortfall));
    }
    if (oracle_.fault()) {
      suite.notes.push_back(std::string("cases were left out for a fault in the rules: ") +
                            oracle_.fault()->what());
    }
  }

 private:
  Hunt hunt() { return {oracle_, reach_, random_}; }

  void add_solved(std::vector<Solved>& cases, std::optional<Case> asked) {
    if (auto solved = oracle_.solve(std::move(asked))) cases.push_back(std::move(*solved));
  }

  std::vector<Solved> drawn_in_any_order(std::size_t count) {
    oracle_.allow(kStepsForGroup, kStepsForGroup / 20);
    std::vector<Solved> cases;
    for (std::size_t drawn = 0; drawn < count; ++drawn) {
      const format::Reach small = reach_.with_size(random_.pick(kSmallSizes));
      add_solved(cases, random_case(format_, small, random_));
    }
    return cases;
  }

  /// Each size has steps of its own, or a few slow cases would leave none for the rest.
  std::vector<Solved> drawn_by_size(std::size_t count) {
    std::vector<Solved> cases;
    for (const int size : kSmallSizes) {
      oracle_.allow(kStepsForGroup / 3, kStepsForGroup / 40);
      append(cases, oracle_.solve_each(random_cases(format_, reach_.with_size(size),
                                                    count / kSmallSizes.size() + 1, random_)));
    }
    return cases;
  }

  std::vector<Solved> lopsided_cases(const format::Reach& reach) {
    constexpr std::size_t kHeavyVarieties = 3;
    const Hunt far{oracle_, reach, random_};
    oracle_.allow(kStepsForGroup, kStepsForGroup / 4);
    std::vector<Solved> cases;
    add_solved(cases, largest_case(format_, reach));
    for (std::size_t variety = 0; variety < kHeavyVarieties; ++variety)
      add_solved(cases, heavy_case(format_, reach, variety, random_));
    // The longest lists are those above: a few thousand items are enough to mix the answers.
    constexpr Int128 kLongEnough = 2000;
    const std::size_t count = packer_.room_in(kLopsided);
    oracle_.allow(kStepsForGroup, kStepsForGroup / 20);
    std::vector<Solved> pool =
        oracle_.solve_each(random_cases(format_, reach.with_size(kLongEnough), count, random_));
    append(cases, balanced(far, std::move(pool), count));
    return cases;
  }

  /// Empty if the tests are as good as at the limits.
  [[nodiscard]] std::string shortfall_of(std::span<const Test> tests,
                                         std::span<const std::vector<Test>> lopsided) const {
    if (reach_.spans.empty() && !format_.promises) return "";
    const Coverage none(format_);
    const Coverage main = none.with(tests);
    // Mending may have cut every large case short.
    if (reach_.spans.empty() && !main.falls_far_short()) return "";
    std::string text = main.shortfall();
    for (const std::vector<Test>& more : lopsided) {
      const Coverage other = none.with(more);
      const std::string clause = other.shortfall();
      if (other.goes_past(main) && !text.empty() && !clause.empty()) text += "; or " + clause;
    }
    return text;
  }

  /// They have tests of their own, so they stay in the pool only if it would have too few.
  void leave_out_smallest(std::size_t fewest) {
    std::set<std::uint64_t> prints;
    for (const Solved& small :
         std::span(smallest_).first(std::min(smallest_.size(), kSmallest.single_files)))
      prints.insert(format::fingerprint(small.asked));
    const auto is_small = [&](const Solved& one) {
      return prints.contains(format::fingerprint(one.asked));
    };
    if (pool_.size() - std::ranges::count_if(pool_, is_small) > fewest)
      std::erase_if(pool_, is_small);
    if (pool_.empty()) pool_ = smallest_;
  }

  std::vector<Solved> solved_smallest() {
    std::vector<Case> cases = smallest_or_refuse(format_, kSmallest.cases);
    oracle_.allow(kStepsForHeavyCase, kStepsForHeavyCase);
    std::vector<Solved> answered = oracle_.solve_each(std::move(cases));
    if (!answered.empty()) return answered;
    if (const auto& fault = oracle_.fault()) throw text::InputError(*fault);
    throw text::LimitError("not even the smallest cases have a quick exact answer");
  }

  std::vector<Solved> hard_cases() {
    std::vector<Solved> cases;
    for (const format::Draft& draft : oracle_.problem().hard_cases(random_))
      add_solved(cases, case_from(format_, draft, reach_));
    return cases;
  }

  std::vector<Solved> edge_cases() {
    oracle_.allow(kStepsForHeavyCase, kStepsForHeavyCase);
    std::vector<Solved> cases = oracle_.solve_each(corner_cases(format_, reach_));
    append(cases, hard_cases());
    oracle_.allow(kStepsForGroup, kStepsForGroup / 10);
    std::vector<Solved> edges = oracle_.solve_each(format::edge_cases(format_, reach_, random_));
    oracle_.allow(kStepsForGroup, kStepsForGroup / 20);
    append(cases, interleaved(std::move(edges), boundary_cases(hunt(), pool_), 2));
    return cases;
  }

  /// Large cases are few, and chance would give them all one answer.
  void vary_last_answer(std::vector<Solved>& cases) {
    const auto alike = std::ranges::count(cases, cases.back().line, &Solved::line);
    if (oracle_.is_plain() || alike < 3 || 3 * alike <= 2 * std::ssize(cases)) return;
    if (auto other = with_other_answer(hunt(), cases.back())) cases.back() = std::move(*other);
  }

  std::vector<Solved> large_random_cases() {
    oracle_.allow(kStepsForGroup, kStepsForGroup / 4);
    std::vector<Solved> cases;
    for (std::size_t drawn = 0; drawn < kLargeRandom.cases; ++drawn) {
      const Int128 size = Int128{kSmallSizes.back()} << (drawn * 14 / kLargeRandom.cases);
      std::optional<Case> asked = random_case(format_, reach_.with_size(size), random_);
      std::optional<Solved> lost;
      if (asked && drawn % 2 == 1) lost = with_parts_cancelling(hunt(), *asked);
      const std::size_t before = cases.size();
      add_solved(cases, lost ? std::move(lost->asked) : std::move(asked));
      if (cases.size() > before) vary_last_answer(cases);
    }
    return cases;
  }

  std::vector<Solved> heavy_cases() {
    if (oracle_.is_plain()) {
      oracle_.allow(kStepsForHeavyCase, kStepsForHeavyCase);
    } else {
      // They share few positions, so one slow case must not take the steps of all.
      oracle_.allow(2 * kStepsForHeavyCase, kStepsForGroup);
    }
    std::vector<Solved> cases;
    std::size_t values = 0;
    for (std::size_t variety = 0; variety < kHeaviest.cases && values < kHeaviest.values;
         ++variety) {
      const std::optional<Case> asked = heavy_case(format_, reach_, variety, random_);
      if (!asked) continue;
      values += format::value_count(*asked);
      const std::size_t before = cases.size();
      add_solved(cases, asked);
      if (cases.size() > before && variety > 1) vary_last_answer(cases);
      if (variety != 1) continue;
      if (auto lost = with_parts_cancelling(hunt(), *asked)) cases.push_back(std::move(*lost));
    }
    return cases;
  }

  /// What one case leaves behind shows when a smaller one, or the same one, follows it.
  std::vector<Test> files_of_many(const std::vector<Solved>& heavy) {
    const std::size_t count = packer_.most_cases();
    const auto any_of = [&](const std::vector<Solved>& cases) {
      return cases.empty() ? &smallest_.front() : &cases[random_.below(cases.size())];
    };
    std::array<std::vector<const Solved*>, 4> orders;
    for (std::size_t index = 0; index < count; ++index) {
      orders[0].push_back(any_of(index == 0 ? heavy : index % 2 == 1 ? smallest_ : pool_));
      orders[1].push_back(index % 2 == 1 ? orders[1].back() : any_of(pool_));
      orders[2].push_back(any_of(smallest_));
      orders[3].push_back(heavy.empty() ? any_of(pool_) : &heavy[index % heavy.size()]);
    }
    std::vector<Test> tests;
    tests.reserve(orders.size());
    for (const auto& order : orders) tests.push_back(packer_.fill(Group::many, order));
    return tests;
  }

  Oracle& oracle_;
  const format::InputFormat& format_;
  format::Random random_;
  std::vector<Solved> smallest_;
  Packer packer_;
  Reaches reaches_;
  const format::Reach& reach_ = reaches_.main;
  std::vector<Solved> pool_;
};

}  // namespace

const char* name_of(Group group) {
  constexpr std::array kNames{"example", "smallest", "edge", "aimed",
                              "random",  "heaviest", "many", "given"};
  return kNames[static_cast<std::size_t>(group)];
}

std::vector<Case> smallest_or_refuse(const format::InputFormat& format, std::size_t count) {
  std::vector<Case> cases = smallest_cases(format, count);
  if (!cases.empty()) return cases;
  throw text::LimitError(std::string("found no case that keeps to the limits") +
                         (format.promises ? " and promises" : "") +
                         " of the input and has at most " +
                         format::Quantity(format::kMostGeneratedValues).text() + " values");
}

Suite make_suite(Oracle& oracle, std::uint64_t seed, StatedOutputs stated) {
  return SuiteMaker(oracle, seed).whole_suite(stated);
}

Suite make_suite(const problems::Problem& problem, std::uint64_t seed,
                 const problems::SolverOptions& options) {
  Oracle oracle(problem, options);
  return make_suite(oracle, seed);
}

Suite first_random_test(Oracle& oracle, std::uint64_t seed) {
  SuiteMaker maker(oracle, seed);
  Suite suite{maker.small_random_tests()};
  if (suite.tests.empty()) throw text::LimitError("no random case fits the totals of a file");
  suite.tests.resize(1);
  maker.add_notes(suite, "");
  return suite;
}

}  // namespace referee::judge
