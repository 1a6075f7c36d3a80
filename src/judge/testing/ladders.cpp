#include "judge/testing/ladders.hpp"

#include <algorithm>

#include "format/generating/cases.hpp"
#include "format/generating/layout.hpp"
#include "judge/testing/aims.hpp"
#include "judge/testing/packer.hpp"

namespace referee::judge {
namespace {

constexpr Quota kFirstRungs{.files = 4, .single_files = 4, .cases = 4, .values = 1'000'000};
constexpr Quota kLowRung{.files = 4, .single_files = 100, .cases = 400, .values = 1'000'000};
constexpr Quota kRung{.files = 2, .single_files = 12, .cases = 60, .values = 200'000};
constexpr Quota kTopRung{.files = 4, .single_files = 16, .cases = 100, .values = 2'000'000};
constexpr Quota kTopAlone{.files = 8, .single_files = 8, .cases = 8, .values = 4'000'000};

class LadderMaker {
 public:
  LadderMaker(Oracle& oracle, std::uint64_t seed)
      : oracle_(oracle),
        format_(oracle.format()),
        random_(seed),
        smallest_(oracle_.solve_each(smallest_or_refuse(format_, kLowRung.cases))),
        packer_(oracle, smallest_.at(0)) {}

  std::vector<Test> at_limits() {
    std::vector<Test> tests;
    add_drawn(tests, {.size = 40});
    add_drawn(tests, {.size = 2000});
    add(tests, Group::edge, oracle_.solve_each(corner_cases(format_, {})), kTopRung);
    add(tests, Group::edge, oracle_.solve_each(edge_cases(format_, {.size = 40}, random_)),
        kTopRung);
    std::vector<Solved> heavy;
    std::size_t values = 0;
    for (std::size_t variety = 0; variety < kTopAlone.cases && values < kTopAlone.values;
         ++variety) {
      std::optional<Solved> one = oracle_.solve(heavy_case(format_, {}, variety, random_));
      if (one) values += format::value_count(heavy.emplace_back(std::move(*one)).asked);
    }
    add(tests, Group::heaviest, heavy, kTopAlone, 1);
    if (packer_.most_cases() > 1 && !heavy.empty()) {
      std::vector<const Solved*> order(packer_.most_cases());
      for (std::size_t index = 0; index < order.size(); ++index)
        order[index] = &heavy[index % heavy.size()];
      tests.push_back(packer_.fill(Group::many, order));
    }
    const format::Reach whole;
    const Hunt hunt{oracle_, whole, random_};
    std::ranges::move(fullest_files(hunt, packer_, smallest_.front()), std::back_inserter(tests));
    std::erase_if(tests, [](const Test& test) { return test.case_count() == 0; });
    return tests;
  }

  std::vector<Test> aimed() {
    const format::Reach whole;
    return aimed_tests({oracle_, whole, random_}, packer_);
  }

  std::vector<std::vector<Test>> ladders() {
    std::vector<std::vector<Test>> all(3);
    add(all[0], Group::smallest, smallest_, kFirstRungs, 1);
    add(all[0], Group::smallest, smallest_, kLowRung);
    const auto spans_of = [&](Int128 span) { return std::vector(format_.fields.size(), span); };
    for (const int size : {3, 5, 8, 12, 18, 30, 100, 500}) {
      add_drawn(all[0], {spans_of(size), size});
      std::vector<Int128> few_values = spans_of(3);
      for (std::size_t field = 0; field < few_values.size(); ++field) {
        if (format::is_size(format_, field)) few_values[field] = size;
      }
      add_drawn(all[1], {few_values, size});
    }
    for (const int bits : {7, 10, 14, 20, 33}) add_drawn(all[2], {spans_of(Int128{1} << bits), 3});
    add_drawn(all[2], {.size = 3});
    add(all[2], Group::edge, oracle_.solve_each(edge_cases(format_, {.size = 3}, random_)),
        kLowRung);
    return all;
  }

 private:
  void add(std::vector<Test>& tests, Group group, std::vector<Solved> cases, const Quota& quota,
           std::size_t most_in_file = SIZE_MAX) {
    std::ranges::move(packer_.pack(group, std::move(cases), quota, most_in_file),
                      std::back_inserter(tests));
  }

  void add_drawn(std::vector<Test>& tests, const format::Reach& reach) {
    add(tests, Group::random,
        oracle_.solve_each(random_cases(format_, reach, packer_.room_in(kRung), random_)), kRung);
  }

  Oracle& oracle_;
  const format::InputFormat& format_;
  format::Random random_;
  std::vector<Solved> smallest_;
  Packer packer_;
};

}  // namespace

std::vector<Test> tests_at_limits(Oracle& oracle, std::uint64_t seed) {
  return LadderMaker(oracle, seed).at_limits();
}

std::vector<Test> aimed_at_limits(Oracle& oracle, std::uint64_t seed) {
  return LadderMaker(oracle, seed).aimed();
}

std::vector<std::vector<Test>> ladders_of_tests(Oracle& oracle, std::uint64_t seed) {
  return LadderMaker(oracle, seed).ladders();
}

}  // namespace referee::judge
