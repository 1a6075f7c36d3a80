#include "problems/games/typed_move.hpp"

#include <algorithm>

#include "patterns/answers/move_finder.hpp"
#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"
#include "rules/parser.hpp"

namespace referee::problems {
namespace {

using search::Move;
using Matcher = std::function<bool(const Move&)>;

constexpr std::uint64_t kStepsForShortList = 200'000;
constexpr std::uint64_t kStepsForLongList = 20'000'000;
constexpr std::uint64_t kStepsToSpell = 200;

/// The sizes of heaps that are not empty, in order, as a person thinks of a sum.
std::vector<Int128> as_heaps(std::vector<Int128> values) {
  std::erase(values, 0);
  std::ranges::sort(values);
  return values;
}

/// Typed numbers can be what the part becomes, or the part and then what it becomes.
bool matches(std::vector<Int128> typed, bool names_part, rules::Part part, const Move& move) {
  if (names_part) {
    if (typed.size() < part.size() || !std::equal(part.begin(), part.end(), typed.begin()))
      return false;
    typed.erase(typed.begin(), typed.begin() + std::ssize(part));
  }
  return typed == move.result.values ||
         (part.size() == 1 && as_heaps(typed) == as_heaps(move.result.values));
}

/// The text with one space for each run of spaces, commas and semicolons, and none at its ends.
std::string without_spacing(std::string_view text) {
  std::string plain;
  for (const char character : text) {
    const bool parts = character == ' ' || character == ',' || character == ';';
    if (!parts || (!plain.empty() && plain.back() != ' ')) plain += parts ? ' ' : character;
  }
  if (plain.ends_with(' ')) plain.pop_back();
  return plain;
}

std::string without_names(std::string text, const rules::Game& game) {
  std::size_t from = 0;
  for (const std::size_t slot : game.state) {
    const std::string label = game.name_of(slot) + " = ";
    from = text.find(label, from);
    if (from == std::string::npos) break;
    text.erase(from, label.size());
  }
  return text;
}

/// As it is listed, as the rules write it, or as the bare values of the variables.
Matcher text_matcher(Workbench& bench, const search::Position& position, const std::string& line) {
  return [&bench, &position, typed = without_spacing(line)](const Move& move) {
    bench.budget().spend(kStepsToSpell);
    search::Engine& engine = bench.engine();
    const std::string result = result_text(engine, position, move);
    return typed == without_spacing(move_text(engine, position, move)) ||
           typed == without_spacing(result) ||
           typed == without_spacing(shown(engine, position.parts.part(move.part)) + " -> " +
                                    shown(engine, move.result)) ||
           typed == without_spacing(engine.text_of(move.result)) ||
           typed == without_spacing(without_names(result, bench.game()));
  };
}

/// Nothing unless the line holds only numbers, an arrow and what a listing adds.
std::optional<std::vector<Int128>> numbers_in(std::string line) {
  if (const std::size_t arrow = line.find("->"); arrow != std::string::npos)
    line.replace(arrow, 2, " ");
  try {
    return rules::parse_integers(
        line.substr(0, std::min(line.find("(scoring"), line.find("(again"))), "move");
  } catch (const text::Error&) {
    return std::nullopt;
  }
}

/// The move to those numbers, where there are too many to list.
std::optional<Move> far_move(Workbench& bench, const search::Position& position,
                             const std::vector<Int128>& typed, bool names_part) {
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    const rules::Part named =
        position.parts.part(index).first(names_part ? bench.game().state.size() : 0);
    if (typed.size() >= named.size() && std::equal(named.begin(), named.end(), typed.begin()))
      return patterns::move_to_values(bench.engine(), bench.asked(), position, index,
                                      {typed.begin() + std::ssize(named), typed.end()},
                                      bench.budget());
  }
  return std::nullopt;
}

}  // namespace

TypedMove read_move(Workbench& bench, const search::Position& position, const std::string& line) {
  const bool by_number = line.starts_with('#');
  const bool by_values = !by_number && bench.game().has_plain_state();
  const bool names_part = line.find("->") != std::string::npos || !position.parts.is_one_part();
  // The last part of a sum may still be named.
  const bool may_name_part = bench.game().has_sums();
  const std::optional<std::vector<Int128>> typed = numbers_in(line.substr(by_number ? 1 : 0));
  if ((by_number || by_values) && !typed) return {};
  Matcher matcher = text_matcher(bench, position, line);
  if (by_number) {
    matcher = [&, count = Int128{0}](const Move&) mutable { return typed == std::vector{++count}; };
  } else if (by_values) {
    matcher = [&](const Move& move) {
      const rules::Part part = position.parts.part(move.part);
      return matches(*typed, names_part, part, move) ||
             (may_name_part && matches(*typed, true, part, move));
    };
  }

  std::optional<Move> chosen;
  const auto look_through = [&](std::uint64_t steps) {
    return bench.budget().attempt(steps, [&] {
      // A copy, since it may count the moves.
      for_each_listed_move(bench.engine(), position, [&, is_meant = matcher](const Move& move) {
        if (is_meant(move)) chosen = move;
        return !chosen;
      });
      return true;
    });
  };
  bool looked_at_all = look_through(kStepsForShortList);
  if (!looked_at_all && by_values)
    chosen = bench.budget().attempt(kStepsForLongList, [&] {
      const auto move = far_move(bench, position, *typed, names_part);
      return move || names_part || !may_name_part ? move : far_move(bench, position, *typed, true);
    });
  if (!chosen && !looked_at_all) looked_at_all = look_through(kStepsForLongList);
  return {chosen, looked_at_all ? TypedMove::Miss::is_illegal : TypedMove::Miss::is_among_too_many};
}

}  // namespace referee::problems
