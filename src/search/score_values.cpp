#include "search/score_values.hpp"

#include <algorithm>
#include <stdexcept>

#include "rules/evaluation/arithmetic.hpp"
#include "text/display.hpp"

namespace referee::search {
namespace {

// A code is 0 if unknown, `2 * value + 1` for a value that fits, or else even.
constexpr std::int64_t kOnPath = 2;
constexpr std::int64_t kFirstWide = 4;

[[noreturn]] void fail_on_size() {
  throw rules::TooLarge("the game's value is too large to hold (the limit is 128 bits)");
}

Int128 negated_value(Int128 value) {
  if (value == kInt128Min) fail_on_size();
  return -value;
}

}  // namespace

Int128 sum_of_values(Int128 one, Int128 other) {
  if (__builtin_add_overflow(one, other, &one)) fail_on_size();
  return one;
}

ScoreValues::ScoreValues(GameGraph& graph, std::array<Int128, 2> weights)
    : graph_(graph),
      budget_(graph.budget()),
      width_(graph.width()),
      weights_(weights),
      maximizer_(graph.game().objective->maximizer()),
      is_symmetric_(!graph.game().is_partizan() &&
                    graph.game().objective->is_difference_of_scores()),
      codes_(width_, budget_),
      next_(width_) {}

Int128 ScoreValues::worth_of(Int128 score, Player mover) const {
  if (!rules::try_multiply(score, weights_[static_cast<std::size_t>(mover)], score)) fail_on_size();
  return score;
}

Int128 ScoreValues::decode(std::int64_t code, Player mover) const {
  const Int128 value =
      (code & 1) != 0 ? code >> 1 : wide_values_[static_cast<std::size_t>((code - kFirstWide) / 2)];
  return is_symmetric_ && mover == Player::second ? negated_value(value) : value;
}

void ScoreValues::store(Part position, Player mover, Int128 value) {
  if (is_symmetric_ && mover == Player::second) value = negated_value(value);
  if (rules::magnitude(value) < INT64_MAX / 2)
    return table(mover).set(position.data(), static_cast<std::int64_t>(2 * value + 1));
  budget_.make_room(wide_values_);
  wide_values_.push_back(value);
  table(mover).set(position.data(), kFirstWide + 2 * (std::ssize(wide_values_) - 1));
}

void ScoreValues::consider(Frame& frame, Int128 gain, Int128 rest) const {
  const Int128 value = sum_of_values(gain, rest);
  if (!frame.has_best || (frame.mover == maximizer_ ? value > frame.best : value < frame.best))
    frame.best = value;
  frame.has_best = true;
}

bool ScoreValues::visit(Part option) {
  budget_.spend(4);
  Frame& frame = frames_.back();
  const Player next = graph_.current_rule().again ? frame.mover : opponent_of(frame.mover);
  const Int128 gain = worth_of(graph_.current_score(), frame.mover);
  if (const std::int64_t code = table(next).get(option.data()); code != 0 && code != kOnPath) {
    consider(frame, gain, decode(code, next));
    return true;
  }
  budget_.make_room(options_);
  budget_.make_room(option_words_, width_);
  options_.push_back({gain, next});
  for (const Int128 word : option) option_words_.push_back(word);
  return true;
}

void ScoreValues::expect(std::span<const Int128> numbers) {
  table(opponent_of(frames_.back().mover)).prefetch(numbers);
}

bool ScoreValues::visit(const rules::Run& /*options*/) {
  throw std::logic_error("a scoring game gave a run");
}

// Gives the position in next_ a frame. Where play ends, the frame has its value already.
void ScoreValues::open(Player mover) {
  budget_.make_room(frames_);
  budget_.make_room(path_, width_);
  frames_.push_back({options_.size(), mover});
  for (const Int128 word : next_) path_.push_back(word);
  if (graph_.ending(next_, mover) == nullptr) graph_.visit_moves(next_, mover, *this);
  Frame& frame = frames_.back();
  if (options_.size() > frame.first_option) {
    table(mover).set(next_.data(), kOnPath);
  } else if (!frame.has_best) {
    consider(frame, 0, graph_.value_at_end(next_, mover));
  }
}

void ScoreValues::search() {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (options_.size() == frame.first_option) {
      store(Part(path_).last(width_), frame.mover, frame.best);
      path_.resize(path_.size() - width_);
      frames_.pop_back();
      continue;
    }
    const Option option = options_.back();
    const Part position = Part(option_words_).last(width_);
    const std::int64_t code = table(option.mover).get(position.data());
    if (code == kOnPath)
      throw text::LimitError("this scoring game has no value, since play may go on for ever");
    if (code == 0) {
      std::ranges::copy(position, next_.begin());
      open(option.mover);
      continue;
    }
    consider(frame, option.gain, decode(code, option.mover));
    options_.pop_back();
    option_words_.resize(option_words_.size() - width_);
  }
}

void ScoreValues::abandon() {
  for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
    PositionTable<std::int64_t>& codes = table(frames_[frame].mover);
    if (codes.get(&path_[frame * width_]) == kOnPath) codes.set(&path_[frame * width_], 0);
  }
  // An attempt that failed may have filled the memory that the next one needs.
  frames_ = std::vector<Frame>();
  options_ = std::vector<Option>();
  path_ = std::vector<Int128>();
  option_words_ = std::vector<Int128>();
}

Int128 ScoreValues::value(Part position, Player mover) {
  if (table(mover).get(position.data()) == 0) {
    const rules::Budget::Activity activity(
        budget_, [&] { return text::counted(codes_.size(), "position"); });
    try {
      std::ranges::copy(position, next_.begin());
      open(mover);
      search();
    } catch (...) {
      abandon();
      throw;
    }
  }
  return decode(table(mover).get(position.data()), mover);
}

}  // namespace referee::search
