#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analysis/bounds.hpp"
#include "codegen/cpp_text.hpp"
#include "codegen/support.hpp"

namespace referee::codegen {

using analysis::Bounds;
using rules::Expr;
using rules::Interval;
using rules::Op;

/// What a table's code needs that depends only on the input, and is worked out once beforehand.
struct Prepared {
  Expr source;
  std::string name;
  std::string type;
  /// Gives it its value. Empty in native code, where referee does that.
  std::string statement;
  bool is_index = false;  ///< it finds the places of the items of `source`
  /// If not empty, it is this function instead, which works it out when it is first needed.
  std::string function;

  [[nodiscard]] std::string declaration() const {
    return function.empty() ? type + " " + name + ";\n" : function;
  }
};

/// Writes a game's expressions as C++ that cannot overflow within the `read` limits, or throws
/// LimitError. Statements come as whole lines, not yet indented.
///
/// In code that runs repeatedly, a list or a fold that uses only what is read is made once for a
/// case. A program that uses `case_number` must raise it for each case.
class Translator {
 public:
  using Statements = std::function<std::string()>;
  /// Gives the statements for a part. Where it repeats, `is_odd` is a condition on its count.
  using PartStatements = std::function<std::string(const Expr& part, const Expr& is_odd)>;

  /// Gives the C++ for a question: an expression that needs no brackets, of its type and width.
  using Oracle = std::function<std::string(const Expr& question)>;

  /// Both must outlive it.
  Translator(const rules::Game& game, rules::Budget& budget, Faults faults = Faults::ruled_out,
             Target target = Target::program);

  [[nodiscard]] const rules::Game& game() const { return game_; }
  [[nodiscard]] bool is_native() const { return target_ == Target::native; }
  /// What is known where the next code will stand.
  [[nodiscard]] Bounds& bounds() { return bounds_; }
  [[nodiscard]] Support& support() { return support_; }
  [[nodiscard]] Identifiers& identifiers() { return identifiers_; }
  [[nodiscard]] const std::string& name_of(std::size_t slot) const { return names_[slot]; }
  /// Of a variable that holds the number, or any item of the list.
  [[nodiscard]] Width width_of(const Expr& expression) const;
  /// The same, but `small` for characters.
  [[nodiscard]] Width item_width_of(const Expr& expression) const;

  /// Names a variable and bounds it, and so fixes its type.
  void declare(std::size_t slot, Interval values, const std::string& suffix = "");
  void answer_by(Oracle oracle) { oracle_ = std::move(oracle); }

  /// Bounds the state variables, and so fixes their types.
  void set_state(std::span<const Interval> box);
  /// The state variables as the parameters of a function with that body.
  [[nodiscard]] std::string state_parameters(const std::string& body) const;
  [[nodiscard]] std::string type_of(std::size_t slot) const;

  /// A number or a condition.
  [[nodiscard]] std::string text(const Expr& expression) { return piece(expression).text; }
  /// A value of any type. A list has the width that item_width_of() gives.
  [[nodiscard]] std::string value(const Expr& expression);
  /// Statements that return a value, with an `if` for each choice.
  [[nodiscard]] std::string returning(const Expr& expression);
  /// A part's values, apart by commas.
  [[nodiscard]] std::string arguments(const Expr& part);
  /// Runs the body for each way through the clauses.
  [[nodiscard]] std::string loops(std::span<const rules::Clause> clauses, const Statements& body);
  /// Runs the body for the branch that the choice takes.
  [[nodiscard]] std::string branches(const Expr& choice,
                                     const std::function<std::string(const Expr&)>& body);
  /// Writes a body that the caller will run many times for one case.
  [[nodiscard]] std::string repeatedly(const Statements& body);
  /// The same for a table's code, which comes after the statements of prepared().
  [[nodiscard]] std::string in_table(const Statements& body);
  /// The name of a variable that will hold the value, which depends only on the input.
  [[nodiscard]] std::string prepare(const Expr& fixed, std::string_view name) {
    return prepared_piece(fixed, name).text;
  }
  [[nodiscard]] const std::vector<Prepared>& prepared() const { return prepared_; }
  /// `min` or `max` of two texts of that width.
  [[nodiscard]] std::string extreme(Op op, const std::string& one, const std::string& other,
                                    Width width = Width::narrow);
  /// Runs statements for each part of a position, and just once for a part that repeats.
  [[nodiscard]] std::string for_each_part(const Expr& position, const PartStatements& body,
                                          const Expr& is_odd = nullptr);

  /// Whether any code so far uses the variable.
  [[nodiscard]] bool has_used(std::size_t slot) const { return used_.contains(slot); }
  /// Rises with each piece of code that may throw `NoValue`.
  [[nodiscard]] std::size_t checks() const { return checks_; }

 private:
  /// How loosely C++ binds it. Compilers want brackets round anything inside `bits`.
  enum class Level { primary, unary, product, sum, comparison, bits, both, either, choice };

  struct Piece {
    std::string text;
    Level level = Level::primary;
    Width width = Width::small;
    bool is_literal = false;
    int depth = 0;            ///< of its lists, whose innermost items have the width
    bool is_lasting = false;  ///< it names a value that outlives the statement
    bool is_view = false;     ///< a list that referee holds, which can only be read

    [[nodiscard]] std::string within(Level loosest) const;
    [[nodiscard]] Piece at_least(Width needed) const;
  };

  /// A call's operands, with its lists in the types that its function takes.
  struct Operands {
    std::vector<Piece> pieces;
    Width width = Width::narrow;  ///< holds all its numbers
    Width item_width = Width::small;
    Width result_width = Width::small;
    std::size_t leading_lists = 0;
  };

  // translator.cpp
  [[nodiscard]] bool is_checked() const { return faults_ == Faults::checked; }
  [[noreturn]] void refuse(const Expr& expression, const char* reason) const;
  void require_ascii(const Expr& expression) const;
  [[nodiscard]] static Piece literal(Int128 value);
  [[nodiscard]] static Piece written_literal(const Expr& expression);
  [[nodiscard]] Piece piece(const Expr& expression);
  [[nodiscard]] Piece piece_by_form(const Expr& expression);
  [[nodiscard]] Piece piece_given(const Expr& condition, bool holds, const Expr& expression);
  /// A list, which was made of `source`, as a list of that type. At depth 0 nothing changes.
  [[nodiscard]] Piece as_type(const Piece& made, Width width, int depth, const Expr& source);
  [[nodiscard]] Piece choice(const Expr& expression);
  [[nodiscard]] Piece listed(const Expr& list);

  // keeping.cpp
  [[nodiscard]] bool can_keep(const Expr& expression) const;
  [[nodiscard]] bool can_prepare(const Expr& expression) const;
  [[nodiscard]] std::optional<Piece> piece_if_kept(const Expr& expression);
  [[nodiscard]] Piece kept(const Piece& made, const Expr& source, std::string_view name = "");
  [[nodiscard]] Piece prepared_piece(const Expr& fixed, std::string_view name);
  /// The name of an index of the list's places; nothing if it cannot be prepared.
  [[nodiscard]] std::optional<std::string> prepared_index(const Expr& list);

  // calls.cpp
  [[nodiscard]] const rules::Cpp& spelling_of(const Expr& call) const;
  [[nodiscard]] Piece applied(const Expr& expression);
  [[nodiscard]] bool has_exact_operator(const Expr& expression) const;
  [[nodiscard]] Piece infix(const Expr& expression, Level level);
  [[nodiscard]] Piece comparison(const Expr& expression);
  [[nodiscard]] Piece logic(const Expr& expression);
  [[nodiscard]] Piece membership(const Expr& expression);
  [[nodiscard]] Operands operands_of(const Expr& expression);
  [[nodiscard]] std::string guarded(const Expr& call, std::size_t index,
                                    const std::string& operand);
  [[nodiscard]] std::string function_for(const rules::Cpp& spelling, Width width);
  [[nodiscard]] Piece call(const Expr& expression);

  // loops.cpp
  [[nodiscard]] Piece fold(const Expr& expression);
  [[nodiscard]] std::string fold_step(const Expr& fold, const std::string& total, Width width);
  [[nodiscard]] Piece carrying_fold(const Expr& expression);
  [[nodiscard]] Piece binding(const Expr& expression);
  [[nodiscard]] Piece container(const Expr& set);
  [[nodiscard]] std::string range_head(const std::string& name, Width width, const Expr& range);
  [[nodiscard]] std::string loop(std::size_t slot, const Expr& set, const Statements& body);
  [[nodiscard]] std::string loops_in_block(std::span<const rules::Clause> clauses,
                                           const Statements& body);
  [[nodiscard]] std::string named(const rules::Clause& binding, const Statements& body);
  [[nodiscard]] std::string under(const rules::Clause& clause, const Statements& body);

  const rules::Game& game_;
  Faults faults_;
  Target target_;
  Bounds bounds_;
  Support support_;
  Identifiers identifiers_;
  std::vector<std::string> names_;
  std::vector<Width> widths_;
  std::set<std::size_t> used_;
  std::set<std::size_t> views_;
  std::vector<Prepared> prepared_;
  Oracle oracle_;
  bool is_repeated_ = false;
  bool is_in_table_ = false;
  std::size_t checks_ = 0;
};

}  // namespace referee::codegen
