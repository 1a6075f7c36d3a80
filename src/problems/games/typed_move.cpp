#include "problems/games/typed_move.hpp"

#include <algorithm>
#include <tuple>

#include "patterns/answers/move_finder.hpp"
#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"
#include "rules/parser.hpp"

namespace referee::problems {
namespace {

using search::Move;

/// How well a move fits what was typed.
enum class Fit { none, as_part_and_result, loose, as_listed };
using Matcher = std::function<Fit(const Move&)>;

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
    if (typed == without_spacing(move_text(engine, position, move))) return Fit::as_listed;
    const std::string result = result_text(engine, position, move);
    const bool fits = typed == without_spacing(result) ||
                      typed == without_spacing(engine.text_of(move.result)) ||
                      typed == without_spacing(without_names(result, bench.game())) ||
                      typed == without_spacing(shown(engine, position.parts.part(move.part)) +
                                               " -> " + shown(engine, move.result));
    return fits ? Fit::loose : Fit::none;
  };
}

/// Where a listing's words on the score or the extra turn start, if the text has any.
std::size_t start_of_remarks(const std::string& text) {
  return std::min({text.find("(scoring"), text.find("(again"), text.size()});
}

std::string remarks_in(const std::string& text) {
  return without_spacing(text.substr(start_of_remarks(text)));
}

/// Nothing unless the line holds only numbers, an arrow and what a listing adds.
std::optional<std::vector<Int128>> numbers_in(std::string line) {
  if (const std::size_t arrow = line.find("->"); arrow != std::string::npos)
    line.replace(arrow, 2, " ");
  try {
    return rules::parse_integers(line.substr(0, start_of_remarks(line)), "move");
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

/// For a game whose positions are numbers. The last part of a sum may still be named.
Matcher number_matcher(Workbench& bench, const search::Position& position, const std::string& line,
                       const std::vector<Int128>& typed, bool names_part) {
  return [&, names_part, has_sums = bench.game().has_sums()](const Move& move) {
    const rules::Part part = position.parts.part(move.part);
    const bool fits = matches(typed, names_part, part, move);
    if (!fits && !(has_sums && matches(typed, true, part, move))) return Fit::none;
    bench.budget().spend(kStepsToSpell);
    const std::string listed = move_text(bench.engine(), position, move);
    if (without_spacing(line) == without_spacing(listed)) return Fit::as_listed;
    if (!remarks_in(line).empty() && remarks_in(line) != remarks_in(listed)) return Fit::none;
    return fits ? Fit::loose : Fit::as_part_and_result;
  };
}

}  // namespace

TypedMove read_move(Workbench& bench, const search::Position& position, const std::string& line) {
  const std::size_t mark = line.find_first_not_of(' ');
  const std::optional<std::vector<Int128>> place =
      mark != std::string::npos && line[mark] == '#' &&
              line.find_first_not_of(" 0123456789", mark + 1) == std::string::npos
          ? numbers_in(line.substr(mark + 1))
          : std::nullopt;
  const bool by_place = place && place->size() == 1;
  const bool by_values = !by_place && bench.game().has_plain_state();
  const bool names_part = line.find("->") != std::string::npos || !position.parts.is_one_part();
  const std::optional<std::vector<Int128>> typed = by_values ? numbers_in(line) : std::nullopt;
  if (by_values && !typed) return {};
  Matcher matcher = by_values ? number_matcher(bench, position, line, *typed, names_part)
                              : text_matcher(bench, position, line);
  if (by_place) {
    matcher = [left = place->front()](const Move&) mutable {
      return --left == 0 ? Fit::as_listed : Fit::none;
    };
  }

  std::optional<Move> chosen;
  Fit best = Fit::none;
  const auto look_through = [&](std::uint64_t steps) {
    return bench.budget().attempt(steps, [&] {
      // A copy, since it may count the moves.
      for_each_listed_move(bench.engine(), position, [&, fit_of = matcher](const Move& move) {
        if (const Fit fit = fit_of(move); fit > best) std::tie(best, chosen) = std::pair(fit, move);
        return best != Fit::as_listed;
      });
      return true;
    });
  };
  bool looked_at_all = look_through(kStepsForShortList);
  for (const bool is_named : {names_part, true}) {
    if (chosen || looked_at_all || !by_values) break;
    chosen = bench.budget().attempt(kStepsForLongList,
                                    [&] { return far_move(bench, position, *typed, is_named); });
    if (chosen && matcher(*chosen) == Fit::none) chosen.reset();
  }
  if (!chosen && !looked_at_all) looked_at_all = look_through(kStepsForLongList);
  return {chosen, looked_at_all ? TypedMove::Miss::is_illegal : TypedMove::Miss::is_among_too_many};
}

}  // namespace referee::problems
