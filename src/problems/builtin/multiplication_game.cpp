#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <referee/multiplication_game.hpp>

#include "problems/builtin/builtin.hpp"
#include "problems/explanations/explanations.hpp"
#include "rules/parser.hpp"

namespace referee::problems {
namespace {

using format::Case;

constexpr std::int64_t kLargestTarget = 4'294'967'294;

/// What tells one judge's multiplication game from another's.
struct Version {
  std::string name;
  std::string title;
  std::vector<std::string> judges;
  JudgeLimits limits;
  int least_target = 1;
  std::string opener;
  std::string other;
};

std::string wins(const std::string& player) {
  return player + " wins.";
}

class MultiplicationSolver : public Solver {
 public:
  explicit MultiplicationSolver(const Version& version)
      : version_(version), lines_{wins(version.other), wins(version.opener)} {}

  std::string_view answer(const Case& asked) override {
    return lines_[opening(asked).mover_wins ? 1 : 0];
  }

  Json witness(const Case& asked) override {
    const auto [opener_wins, multiplier] = opening(asked);
    return {{"winner", opener_wins ? "first" : "second"},
            {"winning_multiplier", opener_wins ? Json(multiplier) : Json()}};
  }

  Explanation explain(const Case& asked) override {
    return {std::string(answer(asked)),
            explain_multiplication(asked.big_integer(0), version_.opener, version_.other)};
  }

 private:
  static MultiplicationResult opening(const Case& asked) {
    return asked.is_int64(0) ? solve_multiplication_game(asked.int64(0))
                             : solve_multiplication_game(asked.big_integer(0));
  }

  const Version& version_;
  std::array<std::string, 2> lines_;
};

ProblemInfo multiplication_info(const Version& version) {
  const std::string opener_wins = wins(version.opener);
  const std::string other_wins = wins(version.other);
  return {.name = version.name,
          .title = version.title,
          .judges = version.judges,
          .limits = version.limits,
          .statement = {"A product starts at 1. " + version.opener + " and " + version.other +
                            " in turn, " + version.opener +
                            " first, multiply it by any of 2 to 9. Whoever first makes a move that "
                            "brings it to n or more wins.",
                        "A case is n.", "Print \"" + opener_wins + "\" or \"" + other_wins + "\"."},
          .examples = {{"162\n17\n34012226\n",
                        opener_wins + "\n" + other_wins + "\n" + opener_wins + "\n"}}};
}

class MultiplicationGame : public Problem {
 public:
  explicit MultiplicationGame(const Version& version)
      : Problem(multiplication_info(version),
                {.fields = {{.name = "n",
                             .limits = {version.least_target, kLargestTarget},
                             .domain = {.low = 1, .any_size = true}}},
                 .lines = {{1}},
                 .full_cases_per_file = 100}),
        version_(version) {}

  std::unique_ptr<Solver> make_solver(const SolverOptions& /*options*/) const override {
    return std::make_unique<MultiplicationSolver>(version_);
  }

  std::shared_ptr<const rules::Game> rules() const override {
    return std::make_shared<const rules::Game>(rules::parse_game(
        fmt::format("read n in {}..{}\nstate p\nstart 1\nmove p * k for k in 2..9\n"
                    "lose if {}p >= n\nprint \"{}\", \"{}\"\n",
                    version_.least_target, kLargestTarget,
                    version_.least_target == 1 ? "p > 1 and " : "", wins(version_.opener),
                    wins(version_.other)),
        version_.name));
  }

 private:
  Version version_;
};

}  // namespace

Problems multiplication_problems() {
  return problems_of(std::make_unique<MultiplicationGame>(Version{.name = "whos-winner",
                                                                  .title = "Who's Winner?",
                                                                  .judges = {"Sicily 1305"},
                                                                  .limits = judges_limits(1, 32),
                                                                  .opener = "Nic",
                                                                  .other = "Susan"}),
                     std::make_unique<MultiplicationGame>(Version{.name = "multiplication-game",
                                                                  .title = "A Multiplication Game",
                                                                  .judges = {"UVa 847", "POJ 2505"},
                                                                  .least_target = 2,
                                                                  .opener = "Stan",
                                                                  .other = "Ollie"}));
}

}  // namespace referee::problems
