#include "patterns/proof/automata/induction.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/terms.hpp"

namespace referee::patterns::automata {
namespace {

using rules::Expr;

Slots slots_for(const Theorem& theorem, const Region& domain) {
  Slots slots = domain.slots;
  for (const std::size_t slot : inputs_asked_about(theorem)) {
    if (std::ranges::count(slots, slot) == 0) slots.push_back(slot);
  }
  return slots;
}

std::vector<rules::Interval> box_for(const Theorem& theorem, const Region& domain) {
  std::vector<rules::Interval> box = opening_box(theorem.game);
  for (const std::size_t slot : domain.slots) box[slot] = domain.box[slot];
  return box;
}

/// That the values of the parts have that xor.
Sentence add_up_to(int total, std::span<const Tracks> parts, const Labelling& labelling) {
  if (parts.empty()) return verum(total == 0);
  Sentence holds = verum(false);
  for (int value = 0; value < std::ssize(labelling); ++value)
    holds = holds || (call(labelling[value], parts[0]) &&
                      add_up_to(total ^ value, parts.subspan(1), labelling));
  return holds;
}

}  // namespace

Induction::Induction(const Theorem& theorem, const Region& domain, Decider& decider)
    : theorem_(theorem),
      game_(theorem.game),
      region_(domain),
      decider_(decider),
      slots_(slots_for(theorem, domain)),
      translator_(game_, slots_, box_for(theorem, domain), logic_, decider),
      position_(domain.slots.size()) {
  const std::vector<rules::Interval> box = opening_box(game_);
  if (has_lists(game_, slots_) ||
      std::ranges::any_of(slots_, [&](std::size_t slot) { return box[slot].low < 0; }))
    throw Inexpressible();
  std::iota(position_.begin(), position_.end(), 0);
  const Truth inside = translator_.truth(domain.condition());
  domain_ = predicate("in_domain", position_, inside.holds);
  in_domain_ = call(domain_, position_);
  domain_fails_ = inside.fails;
  for (const rules::Ending& ending : game_.endings) {
    const Truth ends = translator_.truth(ending.condition);
    const Sentence is_first = !is_over_.holds && ends.holds;
    if (ending.outcome == rules::Outcome::loss) ends_in_loss_ = ends_in_loss_ || is_first;
    if (ending.outcome == rules::Outcome::draw) ends_in_draw_ = ends_in_draw_ || is_first;
    is_over_ = {is_over_.holds || ends.holds, is_over_.fails || (!is_over_.holds && ends.fails)};
  }
  over_ = predicate("is_over", position_, is_over_.holds);
  is_over_.holds = call(over_, position_);
  in_play_ = in_domain_ && !is_over_.holds;
  moves_ = translator_.moves();
  if (!theorem.is_of_parts) start_ = translator_.position(game_.start);
}

bool Induction::rules_out(std::string statement, const Sentence& denial) {
  if (decider_.example_of(denial, {})) return false;
  const auto is_same = [&](const Obligation& each) { return each.statement == statement; };
  std::erase_if(obligations_, is_same);
  obligations_.push_back({std::move(statement), denial});
  return true;
}

Sentence Induction::in_some(const Layouts& layouts, const AboutParts& about) {
  const std::size_t width = game_.state.size();
  Sentence some = verum(false);
  for (const auto& [way, parts] : layouts.all) {
    std::vector<Linear> values;
    for (const std::vector<Linear>& part : parts)
      values.insert(values.end(), part.begin(), part.end());
    some = some || translator_.along(way, values, [&](const Tracks& tracks) {
      std::vector<Tracks> positions(tracks.size() / width, position_);
      for (std::size_t index = 0; index < tracks.size(); ++index)
        positions[index / width][index % width] = tracks[index];
      return about(positions);
    });
  }
  return some;
}

Sentence Induction::fails_to_descend(const Ranking& ranking) {
  Sentence fails = verum(false);
  for (const auto& [way, parts] : moves_.all) {
    for (const std::vector<Linear>& part : parts) {
      Sentence descends = verum(false);
      Sentence is_tied = verum();
      for (const Expr& rank : ranking) {
        Sentence falls = verum(false);
        Sentence stays = verum(false);
        const Cases afterwards = translator_.number_at(rank, part);
        for (const Case& now : translator_.number(rank).all) {
          for (const Case& next : afterwards.all) {
            const Way both = both_ways(now.way, next.way);
            falls = falls || translator_.along(both, logic_.at_most(next.value + 1, now.value));
            stays = stays || translator_.along(both, logic_.equal(next.value, now.value));
          }
        }
        descends = descends || (is_tied && falls);
        is_tied = is_tied && stays;
      }
      fails = fails || in_some({{{both_ways(way, {!descends}), {part}}}},
                               [&](const auto& positions) { return !call(over_, positions[0]); });
    }
  }
  return in_play_ && fails;
}

Sentence Induction::falls_for_ever(const Ranking& ranking) {
  // Any floor that play cannot change will do.
  Linear floor = Linear::number(-(Int128{1} << 64));
  for (const Track constant : std::span(position_).subspan(game_.state.size()))
    floor = floor - Linear::of(constant);
  Sentence is_below = verum(false);
  for (const Expr& rank : ranking) {
    std::vector<rules::Interval> box = region_.box;
    if (rules::interval_of(*rank, box).low >= 0) continue;
    for (const Case& each : translator_.number(rank).all)
      is_below = is_below || translator_.along(each.way, logic_.at_most(each.value, floor));
  }
  return is_verum(is_below, false)
             ? is_below
             : in_play_ && is_below && in_some(moves_, [](const auto&) { return verum(); });
}

Sentence Induction::within(Limits limits) {
  const Truth inside = translator_.truth(region_within(game_, variables(), limits).condition());
  return inside.holds || inside.fails;
}

bool Induction::prove_domain_sound() {
  const auto leaves_domain = [&](const std::vector<Tracks>& positions) {
    Sentence leaves = verum(false);
    for (const Tracks& each : positions) leaves = leaves || !call(domain_, each);
    return leaves;
  };
  const Sentence opens_inside = theorem_.is_of_parts
                                    ? in_domain_
                                    : !start_.fails && in_some(start_, [&](const auto& positions) {
                                        return !leaves_domain(positions);
                                      });
  if (!rules_out("No move leaves the domain.", in_play_ && in_some(moves_, leaves_domain)) ||
      !rules_out("In the domain, nothing fails to evaluate and no ending is a draw.",
                 domain_fails_ || (in_domain_ && (is_over_.fails || ends_in_draw_)) ||
                     (in_play_ && moves_.fails)))
    return false;
  const Sentence misses = !opens_inside;
  if (!rules_out("The domain holds every opening.", misses) &&
      !rules_out("The domain holds every opening within the limits.",
                 within(Limits::small) && misses))
    return false;
  return std::ranges::any_of(rankings_for(theorem_), [&](const Ranking& ranking) {
    return rules_out("Play ends: each part that a move leaves is over or ranks lower.",
                     fails_to_descend(ranking)) &&
           rules_out("No rank falls for ever.", falls_for_ever(ranking));
  });
}

std::optional<Labelling> Induction::labelling_by(const Expr& invariant) {
  Labelling labelling;
  Sentence fails = verum(false);
  const auto add = [&](const Expr& condition) {
    const Truth said = translator_.truth(condition);
    fails = fails || said.fails;
    const Sentence at_end = labelling.empty() ? ends_in_loss_ : verum(false);
    labelling.push_back(predicate("has_label", position_,
                                  in_domain_ && (at_end || (!is_over_.holds && said.holds))));
  };
  if (!std::ranges::all_of(invariant->free_slots, [&](std::size_t slot) {
        return std::ranges::count(region_.slots, slot) > 0;
      }))
    return std::nullopt;
  if (theorem_.subject == Subject::losing) {
    add(invariant);
  } else {
    std::vector<rules::Interval> box = region_.box;
    const Int128 largest = rules::interval_of(*invariant, box).high;
    if (largest > kLargestGrundyValue) return std::nullopt;
    for (Int128 value = 0; value <= std::max<Int128>(largest, 0); ++value)
      add(analysis::equal(invariant, rules::number(value)));
  }
  return decider_.example_of(in_play_ && fails, {}) ? std::nullopt : std::optional(labelling);
}

Labelling Induction::labelling_by(const Automaton& machine) {
  const int count = theorem_.subject == Subject::losing ? 1 : std::ranges::max(machine.labels);
  Labelling labelling;
  for (int value = 0; value < std::max(count, 1); ++value) {
    const Automaton accepted =
        decider_.relations().of_numbers_only(with_label(machine, value + 1, decider_.budget()));
    labelling.push_back(predicate("has_label", position_,
                                  in_domain_ && call(predicate("learned", accepted), position_)));
  }
  return labelling;
}

Sentence Induction::moves_to(int value, const Labelling& labelling) {
  return in_some(moves_, [&](const std::vector<Tracks>& positions) {
    return add_up_to(value, positions, labelling);
  });
}

std::optional<std::vector<Int128>> Induction::misfit_of(const Labelling& labelling) {
  const auto has = [&](int value) { return call(labelling[value], position_); };
  Sentence misfits = in_domain_ && is_over_.holds && differ(has(0), ends_in_loss_);
  Sentence reaches_all_below = verum();
  if (game_.misere) reaches_all_below = in_some(moves_, [](const auto&) { return verum(); });
  Sentence has_any = verum(false);
  for (int value = 0; value < std::ssize(labelling); ++value) {
    const Sentence reaches =
        call(predicate("has_move_to", position_, moves_to(value, labelling)), position_);
    misfits = misfits || (in_play_ && differ(has(value), reaches_all_below && !reaches));
    if (value > 0) misfits = misfits || (is_over_.holds && has(value));
    reaches_all_below = reaches_all_below && reaches;
    has_any = has_any || has(value);
  }
  if (theorem_.subject == Subject::grundy) misfits = misfits || (in_domain_ && !has_any);
  if (rules_out("Each label follows from the endings, or from the labels of the options.", misfits))
    return std::nullopt;
  return decider_.example_of(misfits, position_);
}

Slots Induction::variables() const {
  if (theorem_.is_of_parts) return region_.slots;
  Slots inputs = slots_;
  std::erase_if(inputs, [&](std::size_t slot) { return game_.is_state(slot); });
  return inputs;
}

Sentence Induction::is_answer(const PredicateRef& label) {
  if (theorem_.is_of_parts) return call(label, position_);
  return in_some(start_, [&](const auto& positions) { return call(label, positions.at(0)); });
}

Region Induction::region_of_variables(std::optional<Limits> limits) const {
  Region region = region_of_formula(theorem_, region_, limits);
  region.intersect({variables(), std::vector<rules::Interval>(region.box.size(), {0, kInt128Max})});
  return region;
}

Tracks Induction::tracks_of_variables() const {
  Tracks tracks;
  std::ranges::transform(variables(), std::back_inserter(tracks),
                         [&](std::size_t slot) { return translator_.track_of(slot); });
  return tracks;
}

Induction::Match Induction::match(const Expr& formula, const Labelling& labelling) {
  Sentence fails = start_.fails;
  std::vector<Sentence> wrongs;
  for (int value = 0; value < std::ssize(labelling); ++value) {
    const bool is_condition = formula->type == rules::Type::condition;
    const Truth said =
        translator_.truth(is_condition ? formula : analysis::equal(formula, rules::number(value)));
    const Sentence is_so = is_answer(labelling[value]);
    fails = fails || said.fails;
    if (is_condition) wrongs.push_back(said.holds && !is_so);
    wrongs.push_back(is_so && !said.holds);
  }
  Sentence is_wrong = fails || !is_answer(domain_);
  for (const Sentence& wrong : wrongs) is_wrong = is_wrong || wrong;
  const auto holds_within = [&](std::optional<Limits> limits) {
    // The domain holds every opening, so such a region holds all that the limits allow.
    const Region region = region_of_variables(limits);
    const Truth inside = translator_.truth(region.condition());
    return rules_out("The formula can be evaluated, and equals the label.",
                     inside.fails || (inside.holds && is_wrong))
               ? std::optional(region)
               : std::nullopt;
  };
  for (const std::optional<Limits> limits :
       {std::optional<Limits>(), {Limits::lower}, {Limits::small}}) {
    if (std::optional<Region> region = holds_within(limits)) return {std::move(region)};
  }
  const Slots variables = this->variables();
  const std::vector<rules::Interval> box = opening_box(game_);
  const auto is_within_box = [&](const auto& each) { return each.second <= box[each.first].high; };
  const Sentence counts = within(Limits::small) && !fails;
  const auto values = decider_.example_of(counts && is_wrong, tracks_of_variables());
  Match found;
  Sentence is_there = counts;
  for (std::size_t index = 0; values && index < variables.size(); ++index) {
    found.difference.emplace_back(variables[index], (*values)[index]);
    is_there = is_there && logic_.equal(Linear::of(translator_.track_of(variables[index])),
                                        Linear::number((*values)[index]));
  }
  if (!values || !std::ranges::all_of(found.difference, is_within_box))
    return {holds_within(Limits::all)};
  // Each way to be wrong has the place of the right answer.
  for (const Sentence& wrong : wrongs) {
    if (decider_.example_of(is_there && wrong, {})) return found;
    ++found.answer;
  }
  return {};
}

Automaton Induction::answer(const Labelling& labelling) {
  const Tracks tracks = tracks_of_variables();
  Automaton all = decider_.automaton_of(verum(false), tracks);
  for (int value = 0; value < std::ssize(labelling); ++value) {
    Automaton those = decider_.automaton_of(is_answer(labelling[value]), tracks);
    for (int& label : those.labels) label *= theorem_.subject == Subject::losing ? 1 : value;
    all = product(all, those, [](int one, int other) { return one + other; }, decider_.budget());
  }
  return all;
}

}  // namespace referee::patterns::automata
