#pragma once

#include <memory>
#include <optional>

#include "analysis/covering.hpp"
#include "native/native_search.hpp"

namespace referee::native {

/// Takes over from an Engine whose work grows long: by a better representation of the game, and by
/// compiled tables. The answers and the errors stay those of the Engine alone.
class Accelerator final : public search::Shortcut {
 public:
  /// It serves the engine for as long as it lives. The engine and the budget must outlive it.
  Accelerator(search::Engine& engine, rules::Budget& budget, Options options = {});
  ~Accelerator() override;

  void bind(const rules::Case& inputs, const search::ConstantsKey& constants) override;
  [[nodiscard]] std::optional<Int128> answer(search::Topic topic, const search::Position& position,
                                             Interpret interpret) override;
  [[nodiscard]] bool recall(search::Topic topic, rules::Part part, rules::Player mover,
                            Int128& answer) override;
  [[nodiscard]] bool play_ends() override;
  [[nodiscard]] search::TableReport report() override;

  /// Whether the case in hand has a table that may well be done in seconds.
  [[nodiscard]] bool is_promising();
  /// Those of the case in hand, the best first. The tests try each.
  [[nodiscard]] std::span<const analysis::Plan> plans();

 private:
  struct Stage;

  /// Null if the rules have no representation worth using for the case in hand.
  [[nodiscard]] Stage* stage();
  [[nodiscard]] std::optional<Int128> by_rewritten_rules(search::Topic topic,
                                                         const search::Position& position);
  [[nodiscard]] std::optional<Int128> by_turns(search::Topic topic,
                                               const search::Position& position,
                                               Interpret interpret);

  search::Engine& engine_;
  rules::Budget& budget_;
  History history_;
  std::optional<analysis::Covering> covering_;
  std::unique_ptr<Stage> stage_;
  const rules::Case* inputs_ = nullptr;
  search::ConstantsKey constants_;
  bool is_large_ = false;
  bool is_staged_ = false;   // for the case in hand
  bool has_failed_ = false;  // in the case in hand
  std::uint64_t steps_on_case_ = 0;
};

}  // namespace referee::native
