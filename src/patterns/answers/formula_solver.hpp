#pragma once

#include <array>
#include <memory>
#include <optional>

#include "patterns/answers/rewriting.hpp"
#include "patterns/openings.hpp"
#include "search/report.hpp"

namespace referee::patterns {

/// Answers cases from what an analysis has found.
class FormulaSolver {
 public:
  /// For the player to move.
  struct Answer {
    rules::Outcome outcome = rules::Outcome::draw;
    std::optional<Int128> grundy;
    std::optional<Int128> value;
    const Finding* finding = nullptr;
    bool is_proved = false;

    [[nodiscard]] Trust trust() const { return is_proved ? Trust::proved : Trust::checked; }
  };

  /// The engine is of the game that was analysed. It and the budget must outlive the solver.
  FormulaSolver(Findings findings, search::Engine& engine, rules::Budget& budget);
  ~FormulaSolver();

  [[nodiscard]] const Findings& findings() const { return findings_; }

  // In all of these the engine is bound to the case. Each gives nothing if a formula has no value
  // there, or if none that is trusted applies.

  /// With `may_search`, questions that no formula answers are searched.
  [[nodiscard]] std::optional<std::string> output(const format::Case& asked, Trust trust,
                                                  bool may_search);
  [[nodiscard]] std::optional<Answer> at_opening(const format::Case& asked, Trust trust);
  /// Of any position that a formula can speak of, with any mover if the game is impartial.
  [[nodiscard]] std::optional<Answer> at(const format::Case& asked, const Parts& parts,
                                         rules::Player mover, Trust trust);

  /// The terms of the formulas, in their own vocabulary, as they stand at the position; and the
  /// difference across each comparison. For finding a move.
  struct Readings {
    std::vector<Int128> terms;
    std::vector<Int128> differences;
  };
  [[nodiscard]] Readings readings_at(const format::Case& asked, const Parts& parts);
  /// The sides of the comparisons in the formula that gave the answer, but for plain numbers and
  /// names, and their values at the position.
  [[nodiscard]] std::vector<std::pair<rules::Expr, Int128>> sides_at(const Answer& answer,
                                                                     const format::Case& asked,
                                                                     const Parts& parts);
  /// The difference across each comparison by which the formulas give the case's output.
  [[nodiscard]] std::vector<std::optional<Int128>> gaps_at(const format::Case& asked);

 private:
  struct Trusting;
  struct Compiled;

  [[nodiscard]] Trusting& trusting(Trust trust);
  [[nodiscard]] std::optional<Answer> by_finding(Compiled& compiled, const format::Case& asked,
                                                 const Parts& parts, Trust trust);
  /// Calls `read` while the reader stands at the position, if the formula can speak of that.
  void read_at(Compiled& compiled, const format::Case& asked, const Parts& parts,
               const std::function<void()>& read);
  [[nodiscard]] Answer answer_from(const Finding& finding, Int128 given, rules::Player mover) const;

  Findings findings_;
  search::Engine& engine_;
  rules::Budget& budget_;
  Openings openings_;
  std::array<std::unique_ptr<Trusting>, 2> trusting_;
  std::vector<std::unique_ptr<Compiled>> compiled_;
};

}  // namespace referee::patterns
