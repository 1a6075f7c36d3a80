#include <gmock/gmock.h>

#include <set>

#include "format/case_writer.hpp"
#include "native/accelerator.hpp"
#include "support/private_folders.hpp"
#include "support/random_tables.hpp"

namespace referee::native {
namespace {

using referee::testing::TableKind;
using referee::testing::TableSample;
using rules::Outcome;

void expect_best_move(search::Engine& engine, const rules::Game& game, const format::Case& asked) {
  rules::Budget budget;
  search::Engine plain(game, budget);
  plain.bind(asked);
  const search::Position opening = engine.opening();
  std::optional<search::Move> move;
  std::optional<search::Move> known;
  try {
    const rules::Budget::Ration ration(budget, 20'000'000);
    known = plain.best_move(plain.opening());
    move = engine.best_move(opening);
    ASSERT_EQ(move.has_value(), known.has_value());
    if (!move) return;
    // The two engines number their lists apart.
    std::optional<search::Move> same;
    plain.for_each_move(plain.opening(), [&](const search::Move& each) {
      if (each.part == move->part && each.score == move->score && each.again == move->again &&
          plain.text_of(each.result) == engine.text_of(move->result))
        same = each;
      return !same;
    });
    ASSERT_TRUE(same);
    const search::Position next = after(plain.opening(), *same);
    const Outcome outcome = plain.outcome(plain.opening());
    if (game.objective) {
      EXPECT_EQ(plain.worth_of(same->score, plain.opening()) + plain.value(next),
                plain.value(plain.opening()));
    } else if (outcome != Outcome::loss) {
      EXPECT_EQ(plain.outcome(next), same->again ? outcome : reversed(outcome));
    }
  } catch (const text::Error&) {
    // Which move is tried first may decide whether a fault is met.
    return;
  }
}

/// Gives what answered the cases.
std::set<std::string> expect_as_interpreted(const TableSample& sample, Options options,
                                            std::size_t* plans = nullptr) {
  options.on_failure = [&](const std::string& source, const std::string& complaint) {
    ADD_FAILURE() << sample.rules << complaint << source;
  };
  rules::Budget budget({.seconds = 1000});
  search::Engine engine(*sample.game, budget);
  Accelerator accelerator(engine, budget, options);
  std::set<std::string> used;
  for (std::size_t index = 0; index < sample.cases.size(); ++index) {
    const format::Case& asked = sample.cases[index];
    SCOPED_TRACE(sample.rules +
                 write_cases(format::input_format_of(sample.game), std::span(&asked, 1)));
    const std::string output = referee::testing::output_or_error(engine, budget, asked);
    // The interpreter may meet another error first when it has the tables of earlier cases.
    if (sample.expected[index].starts_with("error") || output.starts_with("error")) {
      rules::Budget own;
      search::Engine fresh(*sample.game, own);
      const Accelerator alone(fresh, own, options);
      EXPECT_EQ(referee::testing::output_or_error(fresh, own, asked), sample.expected[index]);
      continue;
    }
    EXPECT_EQ(output, sample.expected[index]);
    const search::TableReport report = engine.report();
    used.insert(report.loop);
    used.insert(report.changes.begin(), report.changes.end());
    if (plans != nullptr && index == 0) *plans = accelerator.plans().size();
    if (sample.game->outputs.empty()) expect_best_move(engine, *sample.game, asked);
  }
  return used;
}

class RandomGames : public ::testing::TestWithParam<TableKind> {
  referee::testing::ScopedVariable compiler_{"CXX", REFEREE_COMPILER};
};

TEST_P(RandomGames, RewrittenRulesAgreeWithThoseWritten) {
  const std::map<std::string, std::string> changes{
      {"Slice", "as the ends of a slice"}, {"Mask", "as a bit mask"},
      {"Total", "no axis for t"},          {"Marks", "g as a bit mask"},
      {"Counts", "counts of its values"},  {"Items", "as a sum of its items"},
      {"Stretches", "blank stretches"},    {"Groups", "a sum of groups"}};
  const auto change = changes.find(GetParam().name);
  std::mt19937 random = seeded_for(GetParam(), 1);
  std::set<std::string> used;
  for (int game = 0; game < (change == changes.end() ? 5 : 30); ++game)
    used.merge(expect_as_interpreted(random_table_sample(GetParam(), random),
                                     {.compiles = false, .is_eager = true}));
  if (change != changes.end()) {
    EXPECT_THAT(used, ::testing::Contains(::testing::HasSubstr(change->second)));
  }
}

TEST_P(RandomGames, EveryCompiledPlanAgreesWithTheInterpreter) {
  // Without the optimiser they compile in a third of the time.
  std::vector<std::string> flags{"-O0", "-fsanitize=undefined",
                                 "-fsanitize-undefined-trap-on-error"};
  if (REFEREE_SANITIZE != 0) flags.emplace_back("-fsanitize=address");
  std::mt19937 random = seeded_for(GetParam(), 2);
  std::set<std::string> used;
  const auto has_compiled =
      ::testing::Contains(::testing::AnyOf("sweep", "marking", "descent", "retrograde"));
  for (int game = 0; game < (REFEREE_SANITIZE != 0 ? 3 : 8) ||
                     (game < 30 && !::testing::Value(used, has_compiled));
       ++game) {
    const TableSample sample = random_table_sample(GetParam(), random);
    std::size_t plans = 0;
    used.merge(expect_as_interpreted(
        sample,
        {.is_eager = true,
         .flags = game == 0 && REFEREE_SANITIZE == 0 ? std::vector<std::string>() : flags},
        &plans));
    for (std::size_t plan = 1; plan < plans; ++plan)
      used.merge(
          expect_as_interpreted(sample, {.is_eager = true, .only_plan = plan, .flags = flags}));
  }
  EXPECT_THAT(used, has_compiled);
}

INSTANTIATE_TEST_SUITE_P(Kinds, RandomGames, ::testing::ValuesIn(referee::testing::kTableKinds),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace referee::native
