#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/graph_solver.hpp"
#include "search/grundy_values.hpp"
#include "search/number_values.hpp"
#include "search/periodic/heap_sequence.hpp"
#include "search/periodic/recognise.hpp"
#include "search/position.hpp"
#include "search/product_race.hpp"
#include "search/score_values.hpp"
#include "search/shortcut.hpp"
#include "search/sum_graph.hpp"

namespace referee::search {

/// What the rules alone say about which methods are sound.
struct Traits {
  explicit Traits(const rules::Game& game);

  bool splits;
  bool sums;
  bool has_grundy_values;  ///< as long as play ends
  bool may_have_numbers;
  bool is_heap_game;
};

/// What the tables for all constants share.
struct TablesContext {
  Traits traits;
  rules::MoveGenerator& moves;
  rules::MoveGenerator& endings;
  StandstillHandler on_standstill;
  bool use_fast_paths;
  std::unique_ptr<ProductRace> product_race;  ///< null for any other game
};

/// All that is known of a game under one set of constants, and the choice of method for a position.
class Tables {
 public:
  /// A position as a node of the graph that holds it.
  struct Node {
    GameGraph& graph;
    GraphSolver& solver;
    std::vector<Int128> position;
  };

  /// The context must outlive it.
  explicit Tables(const TablesContext& context)
      : context_(context), parts_(context.moves.budget()) {}

  /// The numbers of the parts that these tables speak of, where the state is not plain.
  [[nodiscard]] rules::PartStore& parts() { return parts_; }
  /// Of a scoring game: the search of the position's graph.
  [[nodiscard]] ScoreValues& score_values(const Position& like);

  [[nodiscard]] Outcome outcome(const Position& position);

  /// Nothing if the game has no Grundy values, or play from these parts may not end.
  [[nodiscard]] std::optional<Nimber> nimber(const rules::Sum& parts);

  [[nodiscard]] HeapSequence* grundy_sequence();

  /// Whether the position is one part and will stay so.
  [[nodiscard]] bool is_single(const Position& position) const;

  /// `like` decides the graph, so that a position and its options are in the same one.
  [[nodiscard]] Node node_of(const Position& position, const Position& like);

  /// Whether the rules are of a kind that has a method of its own.
  [[nodiscard]] bool has_recognised_game() const {
    return grundy_sequence_ || outcome_sequence_ || context_.product_race;
  }
  /// The same after a longer look, which is taken only once.
  [[nodiscard]] bool recognises_game();
  [[nodiscard]] TableReport report() const;

  /// Whether the last call of outcome() searched the graph, rather than adding up values.
  [[nodiscard]] bool used_graph() const { return used_graph_; }

 private:
  [[nodiscard]] std::optional<Outcome> outcome_by_values(const Position& position);
  [[nodiscard]] std::optional<Outcome> outcome_of_heap(const Position& position);
  [[nodiscard]] std::optional<Nimber> nimber(const rules::Sum& parts, const DepthAlarm& alarm);
  [[nodiscard]] std::optional<Nimber> nimber(Part part, const DepthAlarm& alarm);
  [[nodiscard]] std::optional<Nimber> searched_nimber(Part part, const DepthAlarm& alarm);
  [[nodiscard]] bool is_far_for(const HeapSequence& sequence, Int128 heap) const;
  [[nodiscard]] Outcome outcome_by_known_methods(const Position& position);

  /// What the search gives, with recognition tried beside it for as long as that is unfinished.
  template <class Search>
  [[nodiscard]] auto while_recognising(const Search& search);
  void recognise_within(std::uint64_t steps);
  void recognise();
  void adopt(const Subtraction& found);

  const TablesContext& context_;
  rules::PartStore parts_;
  bool used_graph_ = false;
  bool raced_ = false;  // in the last call of outcome()
  bool recognised_ = false;
  bool has_looked_longer_ = false;
  std::uint64_t steps_to_recognise_ = 0;  // in the last attempt
  std::uint64_t steps_to_search_ = 0;     // before the next
  bool has_large_amounts_ = false;
  std::unique_ptr<HeapSequence> grundy_sequence_;
  std::unique_ptr<HeapSequence> outcome_sequence_;

  std::optional<GrundyValues> grundy_values_;
  std::optional<NumberValues> number_values_;
  std::optional<PartGraph> part_graph_;
  std::optional<GraphSolver> part_solver_;
  std::optional<SumGraph> sum_graph_;
  std::optional<GraphSolver> sum_solver_;
  std::optional<ScoreValues> part_scores_;
  std::optional<ScoreValues> sum_scores_;
};

}  // namespace referee::search
