#include "patterns/proof/automata/mona.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <ranges>

namespace referee::patterns::automata {
namespace {

using Names = std::vector<std::string>;

std::string all_of(const Names& parts) {
  return parts.empty() ? "true" : fmt::format("({})", fmt::join(parts, " & "));
}

std::string any_of(const Names& parts) {
  return parts.empty() ? "false" : fmt::format("({})", fmt::join(parts, " | "));
}

/// The sets that hold the bits of a digit or a state at each place.
Names sets_of(const std::string& name, std::size_t values) {
  Names sets;
  for (int bit = 0; bit < std::max(static_cast<int>(std::bit_width(values - 1)), 1); ++bit)
    sets.push_back(fmt::format("{}_{}", name, bit));
  return sets;
}

std::string holds_at(const Names& sets, std::string_view place, std::size_t value) {
  Names bits;
  for (std::size_t bit = 0; bit < sets.size(); ++bit)
    bits.push_back(fmt::format("{} {} {}", place, value >> bit & 1 ? "in" : "notin", sets[bit]));
  return all_of(bits);
}

class Writer {
 public:
  explicit Writer(Decider& decider) : decider_(decider), radix_(decider.numeration().radix()) {}

  std::string program(std::span<const Obligation> obligations) {
    define_arithmetic();
    Names claims{"adds_correctly()"};
    for (const auto& [statement, denial] : obligations) {
      Names tracks;
      for (const Track track : denial->free) tracks.push_back(name_of(track));
      const std::string denied = some(tracks, sentence(denial));
      claims.push_back(define("obligation", {}, "~" + denied, statement) + "()");
    }
    return fmt::format(
        "# MONA prints \"Formula is valid\" exactly if this is a proof.\n"
        "# Numbers are in {}. Each is the sets of the places, from the lowest, where each bit of "
        "its\n"
        "# digit is 1.\nws1s;\n{}\n{};\n",
        decider_.numeration().name(), definitions_, fmt::join(claims, " & "));
  }

 private:
  static std::string name_of(Track track) { return fmt::format("x{}", track); }

  [[nodiscard]] Names digits_of(const std::string& number) const { return sets_of(number, radix_); }

  [[nodiscard]] std::string listed(const Names& numbers, std::string_view before = "") const {
    Names sets;
    for (const std::string& number : numbers) {
      for (const std::string& set : digits_of(number)) sets.push_back(std::string(before) + set);
    }
    return fmt::to_string(fmt::join(sets, ", "));
  }

  [[nodiscard]] std::string applied(std::string_view predicate, const Names& numbers) const {
    return fmt::format("{}({})", predicate, listed(numbers));
  }

  [[nodiscard]] std::string some(const Names& numbers, const std::string& body) const {
    Names parts;
    for (const std::string& number : numbers) parts.push_back(applied("is_number", {number}));
    parts.push_back(body);
    return numbers.empty() ? all_of(parts)
                           : fmt::format("(ex2 {}: {})", listed(numbers), all_of(parts));
  }

  /// A name that is taken gets a number.
  std::string define(std::string name, const Names& numbers, const std::string& body,
                     std::string_view comment = "") {
    if (const int count = ++uses_[name]; count > 1) name += fmt::format("_{}", count);
    definitions_ += fmt::format("\n{}pred {}({}) =\n  {};\n",
                                comment.empty() ? "" : fmt::format("# {}\n", comment), name,
                                listed(numbers, "var2 "), body);
    return name;
  }

  /// The automaton runs down from above all the digits, and the sets `state` hold where it is.
  std::string define_machine(const std::string& name, const Automaton& machine) {
    Names numbers;
    for (const Track track : machine.tracks) numbers.push_back(name_of(track));
    const Names state = sets_of("state", machine.labels.size());
    Names accepting;
    Names steps;
    for (StateId from = 0; from < machine.labels.size(); ++from) {
      if (machine.labels[from] != 0) accepting.push_back(holds_at(state, "0", from));
      Names arrows;
      for (Letter letter = 0; letter < machine.letters(); ++letter) {
        if (machine.is_dead(machine.after(from, letter))) continue;
        Names parts;
        for (const int digit : digits_in(letter, radix_, numbers.size()))
          parts.push_back(holds_at(digits_of(numbers[parts.size()]), "p", digit));
        parts.push_back(holds_at(state, "p", machine.after(from, letter)));
        arrows.push_back(all_of(parts));
      }
      if (!arrows.empty())
        steps.push_back(all_of({holds_at(state, "above", from), any_of(arrows)}));
    }
    // Sets are finite, so far enough up all digits are 0 and it is in state 0.
    return define(
        name, numbers,
        fmt::format("ex2 {}: {} & all1 p, above: above = p + 1 => (\n    {})",
                    fmt::join(state, ", "), any_of(accepting),
                    steps.empty() ? "false" : fmt::to_string(fmt::join(steps, " |\n    "))));
  }

  // Greedy words have the order of their numbers, so the successor follows from the digits alone,
  // and with it addition.
  void define_arithmetic() {
    const Relations& relations = decider_.relations();
    const Names x = digits_of("x");
    const Names y = digits_of("y");
    Names digit_is_valid;
    Names digit_is_less;
    for (int digit = 0; digit < radix_; ++digit) {
      const bool needs_zero = decider_.numeration().is_ostrowski() && digit == radix_ - 1;
      const std::string below = fmt::format(
          "(p {} (all1 q: q + 1 = p => {}))",
          decider_.numeration().place_below_lowest() > 0 ? "= 0 |" : "> 0 &", holds_at(x, "q", 0));
      digit_is_valid.push_back(all_of({holds_at(x, "p", digit), needs_zero ? below : "true"}));
      for (int less = 0; less < digit; ++less)
        digit_is_less.push_back(all_of({holds_at(x, "p", less), holds_at(y, "p", digit)}));
    }
    Names same_digit;
    for (std::size_t bit = 0; bit < x.size(); ++bit)
      same_digit.push_back(fmt::format("(q in {} <=> q in {})", x[bit], y[bit]));
    define("is_number", {"x"}, "all1 p: " + any_of(digit_is_valid));
    define("is_zero", {"x"}, "all1 p: " + holds_at(x, "p", 0));
    define("same", {"x", "y"}, "all1 q: " + all_of(same_digit));
    define(
        "less", {"x", "y"},
        fmt::format("ex1 p: {} & all1 q: q > p => {}", any_of(digit_is_less), all_of(same_digit)));
    define("is_next", {"x", "y"},
           all_of({applied("less", {"x", "y"}),
                   "~" + some({"z"}, all_of({applied("less", {"x", "z"}),
                                             applied("less", {"z", "y"})}))}));
    define_machine("add", relations.linear({1, 1, -1}, 0, /*is_equation=*/true));
    const std::string by_steps =
        fmt::format("({} & {}) | {}", applied("is_zero", {"y"}), applied("same", {"x", "z"}),
                    some({"v"}, some({"u"}, all_of({applied("is_next", {"u", "y"}),
                                                    applied("add", {"x", "u", "v"})})) +
                                    " & " + applied("is_next", {"v", "z"})));
    define("adds_correctly", {},
           "~" + some({"x", "y", "z"},
                      fmt::format("~({} <=> ({}))", applied("add", {"x", "y", "z"}), by_steps)),
           "The automaton for addition agrees with counting.");
  }

  [[nodiscard]] std::string is_literal(const std::string& number, Int128 value) const {
    const std::vector<int> digits = decider_.numeration().digits_of(value);
    Names sets = digits_of(number);
    for (std::size_t bit = 0; bit < sets.size(); ++bit) {
      std::vector<std::size_t> places;
      for (std::size_t place = 0; place < digits.size(); ++place) {
        if ((digits[digits.size() - 1 - place] >> bit & 1) != 0) places.push_back(place);
      }
      sets[bit] += places.empty() ? " = empty" : fmt::format(" = {{{}}}", fmt::join(places, ", "));
    }
    return all_of(sets);
  }

  /// A predicate that its second number is that multiple of its first.
  std::string multiple(Int128 factor) {
    if (factor == 1) return "same";
    if (const auto known = multiples_.find(factor); known != multiples_.end()) return known->second;
    const bool is_even = factor % 2 == 0;
    const std::string body =
        some({"t"}, all_of({applied(multiple(is_even ? factor / 2 : factor - 1), {"x", "t"}),
                            applied("add", {"t", is_even ? "t" : "x", "y"})}));
    return multiples_[factor] = define(fmt::format("times{}", factor), {"x", "y"}, body);
  }

  /// That the number is the sum of the terms with that sign.
  std::string is_side(const std::string& number, const Linear& sum, int sign) {
    std::string so_far = "s0";
    std::string holds = is_literal(so_far, std::max<Int128>(sign * sum.constant, 0));
    int count = 0;
    for (const auto& [track, factor] : sum.factors) {
      if (sign * factor < 0) continue;
      const std::string next = fmt::format("s{}", ++count);
      const std::string adds =
          some({"term"}, all_of({applied(multiple(sign * factor), {name_of(track), "term"}),
                                 applied("add", {so_far, "term", next})}));
      holds = some({std::exchange(so_far, next)}, all_of({holds, adds}));
    }
    return some({so_far}, all_of({holds, applied("same", {so_far, number})}));
  }

  std::string predicate_name(const PredicateRef& called) {
    if (const auto known = names_.find(called); known != names_.end()) return known->second;
    if (called->machine) return names_[called] = define_machine(called->name, *called->machine);
    Names parameters;
    for (const Track track : called->parameters) parameters.push_back(name_of(track));
    const std::string body = sentence(called->body);
    return names_[called] = define(called->name, parameters, body);
  }

  std::string comparison(const Node& node) {
    const std::string taken = is_side("taken", node.sum, -1);
    if (node.connective == Connective::zero)
      return some({"taken"}, all_of({is_side("taken", node.sum, 1), taken}));
    const std::string is_enough =
        some({"taken"}, all_of({taken, "~" + applied("less", {"taken", "added"})}));
    return some({"added"}, all_of({is_side("added", node.sum, 1), is_enough}));
  }

  std::string written_out(const Node& node) {
    Names parts;
    for (const Sentence& operand : node.operands) parts.push_back(sentence(operand));
    switch (node.connective) {
      case Connective::at_most_zero:
      case Connective::zero:
        return comparison(node);
      case Connective::call:
        for (const Track track : node.tracks) parts.push_back(name_of(track));
        return node.predicate->literal ? is_literal(parts[0], *node.predicate->literal)
                                       : applied(predicate_name(node.predicate), parts);
      case Connective::negation:
        return "~" + parts[0];
      case Connective::existence:
        return some({name_of(node.tracks[0])}, parts[0]);
      case Connective::conjunction:
        return all_of(parts);
      case Connective::disjunction:
        break;
    }
    return any_of(parts);
  }

  /// What is long becomes a predicate, since sentences share their parts.
  std::string sentence(const Sentence& whole) {
    constexpr std::size_t kLongest = 200;
    if (const auto known = texts_.find(whole); known != texts_.end()) return known->second;
    std::string text = written_out(*whole);
    if (text.size() > kLongest) {
      Names free;
      for (const Track track : whole->free) free.push_back(name_of(track));
      text = applied(define("part", free, text), free);
    }
    return texts_[whole] = text;
  }

  Decider& decider_;
  int radix_;
  std::string definitions_;
  std::map<std::string, int> uses_;
  std::map<Int128, std::string> multiples_;
  std::map<PredicateRef, std::string> names_;
  std::map<Sentence, std::string> texts_;
};

}  // namespace

std::string mona_program(std::span<const Obligation> obligations, Decider& decider) {
  return Writer(decider).program(obligations);
}

}  // namespace referee::patterns::automata
