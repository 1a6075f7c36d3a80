#include <nlohmann/json.hpp>
#include <referee/round_scores.hpp>

#include "problems/builtin/builtin.hpp"

namespace referee::problems {
namespace {

using format::Case;

enum Fields : std::size_t { kAlice, kKirito };

class AliceSolver : public Solver {
 public:
  explicit AliceSolver(RoundValues values) : values_(values) {}

  std::string_view answer(const Case& asked) override {
    if (asked.is_int64(kAlice) && asked.is_int64(kKirito)) {
      const auto wins = fewest_rounds_won(asked.int64(kAlice), asked.int64(kKirito), values_);
      return line_ = std::to_string(wins.value_or(-1));
    }
    const auto game = schedule(asked);
    return line_ = game ? game->rounds_won.get_str() : "-1";
  }

  Json witness(const Case& asked) override {
    const auto game = schedule(asked);
    if (!game) return {{"possible", false}};
    Json ranges = Json::array();
    for (const auto& [first, last] : game->won) {
      ranges.push_back({{"first", first.get_str()}, {"last", last.get_str()}});
    }
    return {{"possible", true},
            {"rounds_played", game->rounds_played.get_str()},
            {"alice_wins", ranges}};
  }

 private:
  std::optional<RoundSchedule> schedule(const Case& asked) const {
    return schedule_rounds(asked.big_integer(kAlice), asked.big_integer(kKirito), values_);
  }

  RoundValues values_;
  std::string line_;
};

format::InputFormat alice_format(const std::string& class_name) {
  const auto score = [](const char* name) {
    return format::Field{
        .name = name, .limits = {0, 1'000'000'000'000}, .domain = {.low = 0, .any_size = true}};
  };
  return {.fields = {score("x"), score("y")},
          .lines = {{2}},
          .full_cases_per_file = 1,
          .signature = format::Signature{class_name, "long long", "findMinimumValue", {"x", "y"}}};
}

ProblemInfo alice_info(const std::string& name, const std::string& class_name,
                       const std::string& worth, std::vector<Example> examples) {
  return {.name = name,
          .title = class_name,
          .judges = {"TopCoder SRM 639 " + class_name},
          .statement =
              "Alice and Kirito play some rounds, perhaps none. Each round has one "
              "winner, and round i, counted from 1, is worth " +
              worth +
              " points. A case is x and y, their final scores. Print the fewest rounds "
              "that Alice can have won, or -1 if no game ends with these scores.",
          .examples = std::move(examples)};
}

class AliceGame : public Problem {
 public:
  AliceGame(const ProblemInfo& info, RoundValues values)
      : Problem(info, alice_format(info.title)), values_(values) {}

  std::unique_ptr<Solver> make_solver(const SolverOptions& /*options*/) const override {
    return std::make_unique<AliceSolver>(values_);
  }

 private:
  RoundValues values_;
};

}  // namespace

Problems alice_game_problems() {
  return problems_of(
      std::make_unique<AliceGame>(alice_info("alice-game", "AliceGame", "2i - 1",
                                             {{"8 17\n", "2\n"},
                                              {"17 8\n", "3\n"},
                                              {"0 0\n", "0\n"},
                                              {"9 9\n", "-1\n"},
                                              {"500000 500000\n", "294\n"}}),
                                  RoundValues::odd),
      std::make_unique<AliceGame>(alice_info("alice-game-easy", "AliceGameEasy", "i",
                                             {{"7 14\n", "2\n"},
                                              {"10 0\n", "4\n"},
                                              {"932599670050 67400241741\n", "1047062\n"},
                                              {"7 13\n", "-1\n"},
                                              {"0 0\n", "0\n"},
                                              {"100000 400500\n", "106\n"}}),
                                  RoundValues::consecutive));
}

}  // namespace referee::problems
