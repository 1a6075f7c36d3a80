// A position is a draw until one of its moves is found to win, or all are found to lose.

#include <fmt/format.h>

#include <algorithm>

#include "codegen/table/table.hpp"

namespace referee::codegen {
namespace {

using rules::Outcome;
using EachMove = std::function<std::string(const rules::MoveRule&)>;

class RetrogradeWriter {
 public:
  explicit RetrogradeWriter(Layout& layout)
      : layout_(layout),
        plan_(layout.plan),
        translator_(layout.translator),
        inverts_(!plan_.inverses.empty()),
        is_dense_(plan_.storage == analysis::Storage::array),
        spending_(translator_.is_native() ? "spend();\n" : "") {}

  TableCode write() {
    std::string code = layout_.position_type() + layout_.index_function();
    code +=
        fmt::format("{} table;\n// The moves that are not known to lose{}.\n{} counts;\n",
                    layout_.array_of("Outcome"),
                    plan_.counts_moves ? ". Once a position is settled, the length of play" : "",
                    layout_.array_of("unsigned"));
    code += inverts_ ? by_inverses() : by_arcs();
    if (plan_.counts_moves || translator_.is_native()) {
      code += fmt::format(
          "long long length_at({}) {{\nif (value_of({}) == kDraw) return -1;\nreturn "
          "counts[{}];\n}}\n\n",
          layout_.parameters(), layout_.state(), own_node());
    }
    return {.code = code, .reset = reset_, .function = "value_of"};
  }

 private:
  [[nodiscard]] std::string own_node() const {
    return fmt::format("{}({})", is_dense_ ? "index_of" : "number_of", layout_.state());
  }

  /// `settle` and `take_back`, which know a position by those parameters.
  std::string settling(const std::string& parameters, const std::string& names,
                       const std::string& node, const std::string& queueing) {
    // Native search gives a move that brings a win nearer, and the order of settling shows one.
    const bool numbers_them = translator_.is_native() && !plan_.counts_moves;
    const char* length = plan_.counts_moves ? ", unsigned moves" : "";
    if (numbers_them) reset_ += "settled_count = 0;\n";
    return fmt::format(
        "{0}void settle({1}, Outcome for_mover{2}) {{\ntable[{3}] = for_mover;\n{4}{5}}}\n\n"
        "// One of its moves has been found to win, or to lose.\n"
        "inline void take_back({1}, bool wins{2}) {{\nif (table[{3}] != kDraw{8}) return;\n"
        "if (wins || --counts[{3}] == 0) settle({6}, wins ? kWin : kLoss{7});\n}}\n\n",
        numbers_them ? "unsigned settled_count;\n\n" : "", parameters, length, node,
        plan_.counts_moves ? fmt::format("counts[{}] = moves;\n", node)
        : numbers_them     ? fmt::format("counts[{}] = ++settled_count;\n", node)
                           : "",
        queueing, names, plan_.counts_moves ? ", moves + 1" : "",
        inverts_ && layout_.game.has_ending(Outcome::draw)
            ? fmt::format(" || counts[{}] == 0", node)
            : "");
  }

  /// The body of `explore`, which settles a position where play ends and otherwise counts its
  /// moves. Without `each_move` they have been counted.
  std::string exploring(const std::string& names, const EachMove& each_move) {
    const auto ending_in = [&](Outcome outcome) {
      return outcome == Outcome::draw
                 ? each_move ? "return;\n" : "{\ncounts[node] = 0;\nreturn;\n}\n"
                 : fmt::format("return settle({}, {}{});\n", names, outcome_name(outcome),
                               plan_.counts_moves ? ", 0" : "");
    };
    return spending_ +
           after_endings(
               layout_,
               [&](std::size_t index) { return ending_in(layout_.game.endings[index].outcome); },
               [&] {
                 const std::string with_no_move = ending_in(layout_.game.outcome_with_no_move());
                 if (!each_move) return "if (counts[node] == 0) " + with_no_move;
                 std::string code = "unsigned moves = 0;\n";
                 for (const analysis::PlannedMove& move : plan_.moves)
                   code += translator_.loops(move.rule.clauses,
                                             [&] { return each_move(move.rule) + "++moves;\n"; });
                 return code + "counts[node] = moves;\nif (moves == 0) " + with_no_move;
               });
  }

  [[nodiscard]] const char* with_length() const {
    return plan_.counts_moves ? ", counts[node]" : "";
  }

  /// Statements for each move that leads to the position.
  std::string undoing(
      const std::function<std::string(const std::string& from, bool again)>& each_move) {
    std::string code = spending_;
    for (const rules::MoveRule& inverse : plan_.inverses)
      code += translator_.loops(inverse.clauses, [&] {
        return each_move(translator_.arguments(inverse.position), inverse.again);
      });
    return code;
  }

  std::string by_inverses() {
    reset_ += layout_.emptying("table") + layout_.emptying("counts") +
              "settled.clear();\nis_filled = false;\n";
    const std::string state = layout_.state();
    const auto everywhere = [&](std::string_view function) {
      return layout_.loops(layout_.axes.size(), false, fmt::format("{}({});\n", function, state));
    };
    std::string code =
        fmt::format("{} settled;\nbool is_filled;\n\n", layout_.array_of("Position"));
    code += settling(layout_.parameters(), state, own_node(),
                     "settled.push_back(" + layout_.position() + ");\n");
    // A graph's arcs would need a second index to be counted from their tails.
    const bool counts_backwards =
        std::ranges::any_of(plan_.inverses, [](const rules::MoveRule& inverse) {
          return std::ranges::any_of(inverse.clauses, [](const rules::Clause& clause) {
            return clause.expression->op == Op::where;
          });
        });
    if (counts_backwards) {
      const std::string counting = undoing(
          [](const std::string& from, bool) { return "++counts[index_of(" + from + ")];\n"; });
      code += fmt::format("void count_moves_to({}) {{\n{}}}\n\n",
                          translator_.state_parameters(counting), counting);
    }
    code += fmt::format(
        "void explore({}) {{\nconst long long node = {};\ntable[node] = kDraw;\n{}}}\n\n",
        layout_.parameters(), own_node(),
        exploring(state, counts_backwards ? nullptr
                                          : EachMove([](const rules::MoveRule&) { return ""; })));
    code += fmt::format(
        "// Takes back each move that leads here.\nvoid undo_moves({}) {{\nconst long long node = "
        "{};\nconst Outcome known = table[node];\n{}}}\n\n",
        layout_.parameters(), own_node(), undoing([&](const std::string& from, bool again) {
          return fmt::format("take_back({}, known == {}{});\n", from, again ? "kWin" : "kLoss",
                             with_length());
        }));
    return code +
           fmt::format(
               "void solve() {{\n{}{}for (long long node = 0; node < static_cast<long "
               "long>(settled.size()); ++node) {{\n"
               "undo_moves({});\n}}\nis_filled = true;\n}}\n\n"
               "Outcome value_of({}) {{\nif (!is_filled) solve();\nreturn table[{}];\n}}\n\n",
               counts_backwards ? everywhere("count_moves_to") : "", everywhere("explore"),
               layout_.state("settled[node]."), layout_.parameters(), own_node());
  }

  std::string numbering() {
    if (is_dense_) {
      reset_ +=
          layout_.emptying("table") + layout_.emptying("counts") + layout_.emptying("last_arcs");
      return "\n";
    }
    reset_ += "numbers.clear();\ntable.clear();\ncounts.clear();\nlast_arcs.clear();\n";
    return fmt::format(
        "{} numbers;\n\nunsigned number_of({}) {{\nunsigned& known = numbers[index_of({})];\n"
        "if (known == 0) "
        "{{\ntable.push_back(kUnknown);\ncounts.push_back(0);\nlast_arcs.push_back(0);\nknown = "
        "table.size();\n}}\nreturn known - 1;\n}}\n\n",
        layout_.table_of("unsigned"), layout_.parameters(), layout_.state());
  }

  std::string by_arcs() {
    const bool has_extra_turns = layout_.game.has_extra_turns();
    // Those that earlier questions have settled come in any order of length.
    const bool by_length = plan_.counts_moves;
    const std::string queueing =
        by_length ? "settled.push({~counts[node], node});\n" : "settled.push_back(node);\n";
    reset_ += fmt::format("unexplored.clear();\narcs.clear();\n{}",
                          by_length ? "settled = {};\n" : "settled.clear();\n");
    std::string code = fmt::format("{} last_arcs;\n{}", layout_.array_of("unsigned"), numbering());
    code += fmt::format(
        "// A move, in the chain of those that lead to one position.\nstruct Arc {{\nunsigned "
        "from, previous;\n{}}};\n\n"
        "{} arcs;\n{} unexplored;\n{} settled;\n\n",
        has_extra_turns ? "bool again;\n" : "", layout_.array_of("Arc"),
        layout_.array_of("Position"),
        by_length ? "std::priority_queue<std::pair<unsigned, unsigned>>"
                  : layout_.array_of("unsigned"));
    code += settling("unsigned node", "node", "node", queueing);
    code += fmt::format(
        "unsigned discover({0}) {{\nconst unsigned node = {1};\nif (table[node] == kUnknown) {{\n"
        "table[node] = kDraw;\nunexplored.push_back({2});\n}}\nreturn node;\n}}\n\n"
        "void add_arc(unsigned from, unsigned node{3}) {{\nif (table[node] != kDraw && "
        "last_arcs[node] == 0) {4}"
        "arcs.push_back({{from, last_arcs[node]{5}}});\nlast_arcs[node] = arcs.size();\n}}\n\n",
        layout_.parameters(), own_node(), layout_.position(), has_extra_turns ? ", bool again" : "",
        queueing, has_extra_turns ? ", again" : "");
    code += fmt::format(
        "void explore({}) {{\nconst unsigned node = {};\n{}}}\n\n", layout_.parameters(),
        own_node(), exploring("node", [&](const rules::MoveRule& move) {
          return fmt::format("add_arc(node, discover({}){});\n",
                             translator_.arguments(move.position),
                             has_extra_turns ? fmt::format(", {}", move.again) : "");
        }));
    return code +
           fmt::format(
               R"(void solve() {{
while (!unexplored.empty()) {{
const Position option = unexplored.back();
unexplored.pop_back();
explore({0});
}}
while (!settled.empty()) {{
{1}for (unsigned arc = last_arcs[node]; arc != 0; arc = arcs[arc - 1].previous) {{
take_back(arcs[arc - 1].from, table[node] == {2}{3});
}}
last_arcs[node] = 0;
}}
arcs.clear();
}}

Outcome value_of({4}) {{
const unsigned node = discover({5});
solve();
return table[node];
}}

)",
               layout_.state("option."),
               spending_ + (by_length
                                ? "const unsigned node = settled.top().second;\nsettled.pop();\n"
                                : "const unsigned node = settled.back();\nsettled.pop_back();\n"),
               has_extra_turns ? "(arcs[arc - 1].again ? kWin : kLoss)" : "kLoss", with_length(),
               layout_.parameters(), layout_.state());
  }

  Layout& layout_;
  const Plan& plan_;
  Translator& translator_;
  bool inverts_;
  bool is_dense_;
  std::string spending_;
  std::string reset_;
};

}  // namespace

TableCode retrograde_code(Layout& layout) {
  return RetrogradeWriter(layout).write();
}

}  // namespace referee::codegen
