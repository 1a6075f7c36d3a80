#pragma once

#include <map>

#include "patterns/point.hpp"
#include "patterns/proof/automata/relations.hpp"
#include "patterns/proof/region.hpp"
#include "search/engine.hpp"

namespace referee::patterns::automata {

/// Labels positions by search: 0 outside the domain, and otherwise 1 more than the Grundy value, or
/// 1 if lost and 0 if won. A position is the values of the domain's slots. Where search has no such
/// answer, it throws Inexpressible.
class Teacher {
 public:
  /// All must outlive it. `written` is the game that the theorem was made from.
  Teacher(const Theorem& theorem, const rules::Game& written, const Region& domain,
          rules::Budget& budget);

  void use(const Numeration& numeration);

  [[nodiscard]] bool has_given_up() const { return has_given_up_; }

  [[nodiscard]] int label_of(const Word& word);
  /// All within a small box, the shortest first.
  [[nodiscard]] const std::vector<Word>& small_positions() const { return small_words_; }
  /// The position, and each part that a move from it leaves.
  [[nodiscard]] std::vector<Word> with_options(const std::vector<Int128>& values);

 private:
  /// Nothing outside the domain.
  [[nodiscard]] std::optional<search::Position> position_at(const std::vector<Int128>& values);
  [[nodiscard]] int searched(const std::vector<Int128>& values);

  const Theorem& theorem_;
  const rules::Game& written_;
  const Region& domain_;
  rules::Budget& budget_;
  search::Engine engine_;
  PointFunction is_in_domain_;
  rules::Case inputs_;
  bool has_given_up_ = false;
  Numeration numeration_ = Numeration::base(2);
  std::vector<std::vector<Int128>> small_positions_;
  std::vector<Word> small_words_;
  std::map<std::vector<Int128>, int> labels_;
};

}  // namespace referee::patterns::automata
