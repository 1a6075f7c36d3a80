#include <fmt/format.h>

#include <algorithm>

#include "codegen/program.hpp"
#include "codegen/table/table.hpp"

namespace referee::codegen {
namespace {

using analysis::Loop;
using analysis::PlannedMove;
using analysis::Valuation;
using analysis::Window;
using rules::Outcome;

class Evaluation {
 public:
  explicit Evaluation(Layout& layout)
      : layout_(layout),
        plan_(layout.plan),
        game_(layout.game),
        translator_(layout.translator),
        valuation_(plan_.flat().valuation),
        joins_(plan_.flat().endings_stop_sums) {}

  TableCode write(const std::string& settles_early) {
    at_end_ = game_.objective ? translator_.text(game_.objective->at_end) : "";
    const std::string body = after_endings(
        layout_, [&](std::size_t index) { return "return " + ending_value(index) + ";\n"; },
        [&] { return settles_early + considering_moves(); });
    return {.code = fmt::format("{}{}{} evaluate({}) {{\n{}}}\n\n", windows_,
                                windows_.empty() ? "" : "\n", layout_.cell,
                                translator_.state_parameters(body), body),
            .reset = reset_};
  }

 private:
  [[nodiscard]] std::string ending_value(std::size_t index) const {
    const Outcome outcome = game_.endings[index].outcome;
    if (valuation_ == Valuation::outcome) return outcome_name(outcome);
    if (valuation_ == Valuation::score) return at_end_;
    return joins_ ? fmt::format("-{}", 2 * (game_.endings.size() - index) +
                                           (outcome == Outcome::win ? 1 : 0))
                  : "0";
  }

  /// Native code must meet every error that the interpreter might, so it cannot always stop at a
  /// win.
  [[nodiscard]] bool must_be_tried(const PlannedMove& move) const {
    return translator_.is_native() &&
           (plan_.loop == Loop::descent ? plan_.may_fail : move.may_fail);
  }

  std::string considering_moves() {
    std::string first;
    std::string rest;
    for (std::size_t index = 0; index < plan_.moves.size(); ++index) {
      const PlannedMove& move = plan_.moves[index];
      const bool is_marked =
          plan_.marking && std::ranges::count(plan_.marking->looked_back, index) == 0;
      if (is_marked && !game_.misere) continue;
      win_ = must_be_tried(move) ? "wins = true;\n" : winning();
      std::string code =
          is_marked     ? translator_.loops(move.rule.clauses, [] { return "has_move = true;\n"; })
          : move.window ? through_window(move)
                        : translator_.loops(move.rule.clauses, [&] { return consider(move.rule); });
      if (code.starts_with("int ") || code.starts_with("const "))
        code = fmt::format("{{\n{}}}\n", code);
      if (is_marked) code = fmt::format("if (!has_move) {{\n{}}}\n", code);
      (must_be_tried(move) ? first : rest) += code;
    }
    if (mentions(first, "wins")) first = "bool wins = false;\n" + first + "if (wins) " + winning();
    return valuation_ == Valuation::outcome ? outcome_of(first + rest)
           : valuation_ == Valuation::score ? score_of(first + rest)
                                            : grundy_value_of(first + rest);
  }

  [[nodiscard]] std::string winning() const {
    if (!joins_) return "return kWin;\n";
    return plan_.loop == Loop::descent ? "return least_missing_since(seen), kWinsAtOnce;\n"
                                       : "return kWinsAtOnce;\n";
  }

  [[nodiscard]] std::string outcome_of(const std::string& moves) const {
    return fmt::format("{}{}{}{}return {};\n", plan_.has_draws ? "Outcome best = kLoss;\n" : "",
                       game_.misere ? "bool has_move = false;\n" : "", moves,
                       game_.misere ? "if (!has_move) return kWin;\n" : "",
                       plan_.has_draws ? "best" : "kLoss");
  }

  [[nodiscard]] std::string score_of(const std::string& moves) const {
    return fmt::format(
        "const Score kNoMove = -(Score(1) << {});\nScore best = kNoMove;\n{}"
        "if (best == kNoMove) return {};\nreturn best;\n",
        8 * plan_.cell_bytes - 2, moves, at_end_);
  }

  /// The window's least missing value is then the position's own, and nothing needs marking.
  [[nodiscard]] bool is_one_window() const {
    return plan_.moves.size() == 1 && plan_.moves[0].window;
  }

  std::string grundy_value_of(const std::string& moves) {
    Support& support = translator_.support();
    if (plan_.has_small_nimbers) {
      return fmt::format("unsigned long long seen = 0;\n{}{}return __builtin_ctzll(~seen);\n",
                         moves,
                         translator_.is_native() ? support.use("require") + "(~seen != 0);\n" : "");
    }
    if (plan_.loop == Loop::descent)
      return fmt::format("const long long seen = option_values.size();\n{}return {}(seen);\n",
                         moves, support.use("least_missing_since"));
    if (is_one_window()) return fmt::format("int best = 0;\n{}return best;\n", moves);
    reset_ += support.use("with_room_for") + "(0);\n";
    if (open_windows_.empty())
      return fmt::format("++marking;\n{}return {}();\n", moves, support.use("least_unmarked"));
    std::string flags;
    std::string is_taken = "is_marked(best)";
    for (const auto& [name, flag] : open_windows_) {
      flags += fmt::format("bool {} = false;\n", flag);
      is_taken += fmt::format(" || ({} && {}[0].has(best))", flag, name);
    }
    return fmt::format("++marking;\nint best = 0;\n{}{}while ({}) ++best;\nreturn {}(best);\n",
                       flags, moves, is_taken, support.use("with_room_for"));
  }

  std::string look_up(const Expr& part) { return "look_up(" + translator_.arguments(part) + ")"; }

  [[nodiscard]] std::string has_move() const { return game_.misere ? "has_move = true;\n" : ""; }

  /// What the mover gains in all, as a Score.
  std::string gain(const Expr& score, const rules::MoveRule& move, const std::string& rest) {
    if (!score || rules::is_number(score, 0)) return (move.again ? "" : "-") + rest;
    return fmt::format("Score({}) {} {}", translator_.text(score), move.again ? '+' : '-', rest);
  }

  [[nodiscard]] std::string raising_best(const std::string& value) const {
    return translator_.is_native()
               ? fmt::format("const Score option = {};\nbest = option > best ? option : best;\n",
                             value)
               : fmt::format("best = std::max<Score>(best, {});\n", value);
  }

  std::string consider(const rules::MoveRule& move) {
    if (valuation_ == Valuation::score)
      return raising_best(gain(move.score, move, look_up(move.position)));
    if (valuation_ == Valuation::grundy) {
      return nimber_of(layout_, move.position, "look_up", [&](const std::string& value) {
        const std::string marking = fmt::format(
            fmt::runtime(plan_.has_small_nimbers       ? "seen |= 1ULL << {};\n"
                         : plan_.loop == Loop::descent ? "option_values.push_back({});\n"
                                                       : "marked_in[{}] = marking;\n"),
            value);
        return joins_ ? fmt::format("if ({0} < 0 && {0} % 2 == 0) {1}if ({0} >= 0) {2}", value,
                                    win_, marking)
                      : marking;
      });
    }
    const char* wanted = move.again ? "kWin" : "kLoss";
    if (!plan_.has_draws)
      return fmt::format("if ({} == {}) {}{}", look_up(move.position), wanted, win_, has_move());
    return fmt::format(
        "const Outcome option = {};\nif (option == {}) {}if (option == kDraw) best = kDraw;\n{}",
        look_up(move.position), wanted, win_, has_move());
  }

  /// The start of a call on the line's window: its name, and its arguments but for the last.
  std::pair<std::string, std::string> open_window(const Window& window, const std::string& type) {
    const std::span<const Axis> axes = layout_.axes;
    const auto level = static_cast<std::size_t>(
        std::ranges::find(axes, window.axis.index, &Axis::index) - axes.begin());
    const std::string name = translator_.identifiers().take_global("windows");
    windows_ += fmt::format("{} {};\n", layout_.array_of(type), name);
    reset_ += fmt::format("{0}.clear();\n{0}.resize({1});\n", name,
                          layout_.count(axes.subspan(level + 1)));
    const auto end = [&](const Expr& value) {
      return translator_.text(analysis::times(value, window.axis.ascends ? 1 : -1));
    };
    return {name, fmt::format("{}[{}].%({}, {}, {}", name, layout_.index(axes.subspan(level + 1)),
                              layout_.index(axes.first(level)),
                              end(window.axis.ascends ? window.first : window.last),
                              end(window.axis.ascends ? window.last : window.first))};
  }

  std::string through_window(const PlannedMove& move) {
    const Window& window = *move.window;
    std::vector<rules::Clause> conditions = window.conditions;
    const Expr has_options = analysis::at_most(window.first, window.last);
    if (!translator_.bounds().proves(has_options))
      conditions.push_back(analysis::condition(has_options));
    return translator_.loops(conditions, [&] {
      Support& support = translator_.support();
      const bool seeks_loss = valuation_ == Valuation::outcome && !plan_.has_draws;
      const std::string type = seeks_loss                        ? support.use("LossWindow")
                               : valuation_ == Valuation::grundy ? support.use("MexWindow")
                               : valuation_ == Valuation::score
                                   ? support.use("BestWindow") + "<Score>"
                                   : support.use("BestWindow") + "<int>";
      auto [name, call] = open_window(window, type);
      call.replace(call.find("].%(") + 2, 1,
                   seeks_loss                        ? "has_loss"
                   : valuation_ == Valuation::grundy ? "least_missing"
                                                     : "best");
      call += ", " + value_in(window, move.rule) + ")";
      if (seeks_loss) return fmt::format("if ({}) {}{}", call, win_, has_move());
      if (valuation_ == Valuation::score) {
        const bool adds = !rules::is_number(window.score_by_position, 0);
        return raising_best(
            adds ? fmt::format("Score({}) + {}", translator_.text(window.score_by_position), call)
                 : call);
      }
      if (valuation_ == Valuation::outcome)
        return fmt::format(
            "const int option = {};\nif (option == 2) {}if (option == 1) best = kDraw;\n{}", call,
            win_, has_move());
      if (is_one_window()) return fmt::format("best = {};\n", call);
      open_windows_.emplace_back(name, translator_.identifiers().take("is_open"));
      return fmt::format("const int option = {};\nif (option > best) best = option;\n{} = true;\n",
                         call, open_windows_.back().second);
    });
  }

  /// A function of a place on the window's line.
  std::string value_in(const Window& window, const rules::MoveRule& move) {
    const Bounds outer = translator_.bounds();
    const rules::Clause options{window.slot, analysis::range(window.first, window.last)};
    translator_.declare(window.slot, outer.of(options.expression));
    translator_.bounds().enter(options);
    const std::string& name = translator_.name_of(window.slot);
    const std::string option = look_up(window.part);
    const char* wanted = move.again ? "kWin" : "kLoss";
    const std::string value =
        valuation_ == Valuation::score ? "Score(" + gain(window.score_by_option, move, option) + ")"
        : valuation_ == Valuation::grundy ? option
        : plan_.has_draws ? fmt::format("2 * ({0} == {1}) + ({0} == kDraw)", option, wanted)
                          : fmt::format("{} == {}", option, wanted);
    translator_.bounds() = outer;
    translator_.identifiers().release(name);
    return fmt::format("[&](long long {}) {{\n{}return {};\n}}", name,
                       window.axis.ascends ? "" : fmt::format("{0} = -{0};\n", name), value);
  }

  Layout& layout_;
  const Plan& plan_;
  const rules::Game& game_;
  Translator& translator_;
  Valuation valuation_;
  bool joins_;
  std::string at_end_;
  std::string win_;  // the statement for a move that wins
  std::string windows_;
  std::string reset_;
  std::vector<std::pair<std::string, std::string>>
      open_windows_;  // of Grundy values, with their flags
};

}  // namespace

const char* outcome_name(Outcome outcome) {
  return outcome == Outcome::loss ? "kLoss" : outcome == Outcome::win ? "kWin" : "kDraw";
}

std::string after_endings(Layout& layout, const std::function<std::string(std::size_t)>& ending,
                          const Translator::Statements& rest) {
  Translator& translator = layout.translator;
  const Bounds outer = translator.bounds();
  std::string code;
  for (std::size_t index = 0; index < layout.game.endings.size(); ++index) {
    const Expr& condition = layout.game.endings[index].condition;
    code += fmt::format("if ({}) {}", translator.text(condition), ending(index));
    translator.bounds().assume(condition, false);
  }
  code += rest();
  translator.bounds() = outer;
  return code;
}

std::string nimber_of(Layout& layout, const Expr& position, const std::string& function,
                      const std::function<std::string(const std::string&)>& use) {
  // Equal parts cancel in pairs, unless they settle the game.
  const AddPart join = [&](const std::string& sum, const std::string& value,
                           const std::string& is_odd) {
    return fmt::format(
        "{0} = join({0}, {1});\n", sum,
        is_odd.empty() ? value : fmt::format("{0} || {1} < 0 ? {1} : 0", is_odd, value));
  };
  // Native code values even the parts that cancel, since their play may fail or never end.
  const AddPart add = [&](const std::string& sum, const std::string& value,
                          const std::string& is_odd) {
    return is_odd.empty() || !layout.translator.is_native()
               ? add_by_xor(sum, value, is_odd)
               : fmt::format("{} ^= {} * ({});\n", sum, value, is_odd);
  };
  const bool joins = layout.plan.flat().endings_stop_sums;
  if (joins) layout.translator.support().use("join");
  return over_parts(layout.translator, position, function, "int", use, joins ? join : add);
}

TableCode evaluation_code(Layout& layout, const std::string& settles_early) {
  return Evaluation(layout).write(settles_early);
}

}  // namespace referee::codegen
