#include "patterns/proof/automata/logic.hpp"

#include <algorithm>
#include <numeric>

#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns::automata {
namespace {

constexpr UInt128 kLargestFactor = 1 << 12;
constexpr UInt128 kLargestConstant = UInt128{1} << 110;
// A larger constant is a track of its own, since a sum's automaton would count up to it.
constexpr UInt128 kLargestCounted = 100;

bool has_track(const Tracks& set, Track track) {
  return std::ranges::binary_search(set, track);
}

void merge_into(Tracks& set, const Tracks& more) {
  set.insert(set.end(), more.begin(), more.end());
  std::ranges::sort(set);
  set.erase(std::ranges::unique(set).begin(), set.end());
}

Sentence finished(Node node) {
  for (const auto& [track, factor] : node.sum.factors) node.free.push_back(track);
  merge_into(node.free, node.tracks);
  merge_into(node.pinned, node.tracks);
  for (const Sentence& operand : node.operands) {
    merge_into(node.free, operand->free);
    merge_into(node.pinned, operand->pinned);
  }
  if (node.connective == Connective::existence) std::erase(node.free, node.tracks[0]);
  return std::make_shared<const Node>(std::move(node));
}

Sentence binding(Track track, const Sentence& body) {
  Node node{Connective::existence, {body}};
  node.tracks.push_back(track);
  return finished(std::move(node));
}

std::vector<Sentence> operands_by(Connective connective, const Sentence& sentence) {
  return sentence->connective == connective ? sentence->operands : std::vector{sentence};
}

bool are_same_sentence(const Sentence& one, const Sentence& other) {
  return one == other ||
         (one->connective == other->connective && !one->sum.is_constant() &&
          one->sum.factors == other->sum.factors && one->sum.constant == other->sum.constant);
}

/// Cases multiply, and most of their pairs take opposite sides of one comparison.
bool contradict(const Sentence& one, const Sentence& other) {
  const auto cancel = [](const auto& left, const auto& right) {
    return left.first == right.first && left.second == -right.second;
  };
  return one->connective == Connective::at_most_zero &&
         other->connective == Connective::at_most_zero &&
         one->sum.constant + other->sum.constant > 0 &&
         std::ranges::equal(one->sum.factors, other->sum.factors, cancel);
}

Sentence joined(Connective connective, std::span<const Sentence> sentences) {
  Node node{connective};
  for (const Sentence& each : sentences) {
    if (is_verum(each, connective == Connective::disjunction)) return each;
    for (const Sentence& operand : operands_by(connective, each)) {
      const auto repeats = [&](const Sentence& earlier) {
        return are_same_sentence(earlier, operand);
      };
      const auto denies = [&](const Sentence& earlier) { return contradict(earlier, operand); };
      if (connective == Connective::conjunction && std::ranges::any_of(node.operands, denies))
        return verum(false);
      if (std::ranges::none_of(node.operands, repeats)) node.operands.push_back(operand);
    }
  }
  return node.operands.size() == 1 ? node.operands[0] : finished(std::move(node));
}

Linear checked(Linear sum) {
  std::erase_if(sum.factors, [](const auto& term) { return term.second == 0; });
  const auto is_large = [](const auto& term) {
    return rules::magnitude(term.second) > kLargestFactor;
  };
  if (rules::magnitude(sum.constant) > kLargestConstant ||
      std::ranges::any_of(sum.factors, is_large))
    throw Inexpressible();
  return sum;
}

}  // namespace

Linear operator+(Linear one, const Linear& other) {
  for (const auto& [track, factor] : other.factors) one.factors[track] += factor;
  if (__builtin_add_overflow(one.constant, other.constant, &one.constant)) throw Inexpressible();
  return checked(std::move(one));
}

Linear operator*(Int128 factor, const Linear& sum) {
  Linear scaled = sum;
  bool fits = rules::try_multiply(sum.constant, factor, scaled.constant);
  for (auto& [track, each] : scaled.factors) fits = fits && rules::try_multiply(each, factor, each);
  if (!fits) throw Inexpressible();
  return checked(std::move(scaled));
}

Linear operator-(const Linear& one, const Linear& other) {
  return one + -1 * other;
}

Linear operator+(const Linear& one, Int128 other) {
  return one + Linear::number(other);
}

Sentence verum(bool holds) {
  return finished({holds ? Connective::conjunction : Connective::disjunction});
}

bool is_verum(const Sentence& sentence, bool holds) {
  return sentence->connective == (holds ? Connective::conjunction : Connective::disjunction) &&
         sentence->operands.empty();
}

Sentence operator!(const Sentence& sentence) {
  if (is_verum(sentence) || is_verum(sentence, false)) return verum(!is_verum(sentence));
  if (sentence->connective == Connective::negation) return sentence->operands[0];
  return finished({Connective::negation, {sentence}});
}

Sentence operator&&(const Sentence& one, const Sentence& other) {
  return joined(Connective::conjunction, std::array{one, other});
}

Sentence operator||(const Sentence& one, const Sentence& other) {
  return joined(Connective::disjunction, std::array{one, other});
}

Sentence differ(const Sentence& one, const Sentence& other) {
  return (one && !other) || (other && !one);
}

Sentence call(PredicateRef predicate, Tracks arguments) {
  return finished({Connective::call, {}, {}, std::move(predicate), std::move(arguments)});
}

PredicateRef predicate(std::string name, Automaton machine) {
  Tracks parameters = machine.tracks;
  return std::make_shared<const Predicate>(
      Predicate{std::move(name), std::move(parameters), nullptr, std::move(machine)});
}

PredicateRef predicate(std::string name, Tracks parameters, Sentence body) {
  return std::make_shared<const Predicate>(
      Predicate{std::move(name), std::move(parameters), std::move(body)});
}

Sentence Logic::atom(Connective connective, Linear sum) {
  const bool is_equation = connective == Connective::zero;
  std::int64_t common = 0;
  bool can_rise = false;
  bool can_fall = false;
  for (const auto& [track, factor] : sum.factors) {
    common = std::gcd(common, static_cast<std::int64_t>(factor));
    (factor > 0 ? can_rise : can_fall) = true;
  }
  if (!can_fall && sum.constant > 0) return verum(false);
  if (!can_rise && sum.constant <= 0 && (!is_equation || !can_fall || sum.constant < 0))
    return verum(!is_equation || sum.constant == 0);
  if (is_equation && sum.constant % common != 0) return verum(false);
  for (auto& [track, factor] : sum.factors) factor /= common;
  sum.constant = -rules::floor_divide(-sum.constant, common).quotient;
  if (rules::magnitude(sum.constant) <= kLargestCounted) return finished({connective, {}, sum});

  const Track large = new_track();
  const Int128 size = std::max(sum.constant, -sum.constant);
  sum.factors[large] = std::exchange(sum.constant, 0) / size;
  const Sentence is_constant =
      call(std::make_shared<const Predicate>(Predicate{"is_constant", {0}, {}, {}, size}), {large});
  return binding(large, is_constant && finished({connective, {}, sum}));
}

Sentence Logic::at_most(const Linear& lesser, const Linear& greater) {
  return atom(Connective::at_most_zero, lesser - greater);
}

Sentence Logic::equal(const Linear& one, const Linear& other) {
  return atom(Connective::zero, one - other);
}

Sentence Logic::replaced(const Sentence& sentence, Track track, const Linear& value) {
  if (!has_track(sentence->free, track)) return sentence;
  const Connective connective = sentence->connective;
  if (sentence->operands.empty())
    return atom(connective,
                sentence->sum + sentence->sum.factors.at(track) * (value - Linear::of(track)));
  std::vector<Sentence> operands = sentence->operands;
  for (Sentence& operand : operands) operand = replaced(operand, track, value);
  if (connective == Connective::existence) return exists(sentence->tracks, operands[0]);
  return connective == Connective::negation ? !operands[0] : joined(connective, operands);
}

bool Logic::eliminate_one(Tracks& tracks, std::vector<Sentence>& conjuncts) {
  for (const Sentence& equation : conjuncts) {
    if (equation->connective != Connective::zero) continue;
    for (const auto& [track, factor] : equation->sum.factors) {
      // A track that is bound inside would be captured there.
      const auto stands_in_the_way = [&, &gone = track](const Sentence& each) {
        if (!has_track(each->free, gone)) return false;
        return std::ranges::any_of(equation->free, [&](Track used) {
          return has_track(each->pinned, used) &&
                 (used == gone || each->connective != Connective::call);
        });
      };
      if (rules::magnitude(factor) != 1 || std::ranges::count(tracks, track) == 0 ||
          std::ranges::any_of(conjuncts, stands_in_the_way))
        continue;
      const Linear value = Linear::of(track) - factor * equation->sum;
      Sentence all = at_most({}, value);
      for (const Sentence& each : conjuncts) all = all && replaced(each, track, value);
      std::erase(tracks, track);
      conjuncts = operands_by(Connective::conjunction, all);
      return true;
    }
  }
  return false;
}

Sentence Logic::exists(Tracks tracks, const Sentence& body) {
  std::erase_if(tracks, [&](Track track) { return !has_track(body->free, track); });
  if (tracks.empty()) return body;
  if (body->connective == Connective::disjunction) {
    std::vector<Sentence> each_way = body->operands;
    for (Sentence& way : each_way) way = exists(tracks, way);
    return joined(Connective::disjunction, each_way);
  }
  std::vector<Sentence> conjuncts = operands_by(Connective::conjunction, body);
  while (eliminate_one(tracks, conjuncts)) continue;
  const auto scope_of = [&](Track track) {
    std::vector<Sentence> users;
    std::ranges::copy_if(conjuncts, std::back_inserter(users),
                         [&](const Sentence& each) { return has_track(each->free, track); });
    return joined(Connective::conjunction, users);
  };
  while (!tracks.empty()) {
    const Track track =
        std::ranges::min(tracks, {}, [&](Track each) { return scope_of(each)->free.size(); });
    const Sentence scope = scope_of(track);
    std::erase(tracks, track);
    if (std::erase_if(conjuncts,
                      [&](const Sentence& each) { return has_track(each->free, track); }) > 0)
      conjuncts.push_back(binding(track, scope));
  }
  return joined(Connective::conjunction, conjuncts);
}

}  // namespace referee::patterns::automata
