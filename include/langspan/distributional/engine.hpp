#pragma once

// Distributional learning: cut the examples into pieces, group the pieces that are alike, and read
// a grammar off the groups.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <langspan/distributional/detail/piece_table.hpp>
#include <langspan/grammar/detail/disjoint_sets.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>

namespace langspan {

/// What "alike" means: a class number, below `table.size()`, for each piece of the table.
/// Pieces of one class must have the same number of components.
template <class T>
concept PieceClassifier = requires(T& alike, const PieceTable& table, const Progress& progress) {
  { alike(table, progress) } -> std::same_as<std::vector<std::uint32_t>>;
};

/// Two pieces are alike if the examples show them in one context.
struct SharedContext {
  std::vector<std::uint32_t> operator()(const PieceTable& table, const Progress& progress) const {
    detail::DisjointSets classes(table.size());
    Interner<std::uint32_t> contexts;
    std::vector<std::uint32_t> first_in_context;
    std::vector<std::uint32_t> parts;
    for (std::size_t string = 0; string < table.strings().size(); ++string) {
      progress.step("comparing contexts", string, table.strings().size());
      auto piece = table.pieces_of(string).begin();
      table.tuples().for_each_piece(table.strings()[string].size(), [&](Positions positions) {
        table.context(string, positions, parts);
        const std::uint32_t context = contexts.intern(parts);
        first_in_context.resize(contexts.size(), *piece);
        classes.unite(first_in_context[context], *piece++);
      });
    }
    return classes.numbered();
  }
};

namespace detail {

/// Writes the rules [u] -> f([v], [w], …) with a nonterminal for each class. It leaves out rules
/// that others plainly derive:
/// - Terminals can be added one at a time, so a rule either adds one or splits its head exactly.
/// - Only a piece with an alike partner can be replaced. A piece shrinks to its *core* by dropping,
///   from the ends of its components, the positions that no replaceable piece within it covers.
class RuleReader {
 public:
  RuleReader(const PieceTable& table, std::vector<std::uint32_t> classes, Rules& grammar)
      : table_(&table),
        grammar_(&grammar),
        classes_(std::move(classes)),
        class_sizes_(table.size()),
        nonterminals_(table.size(), none),
        done_(table.size()) {
    for (const std::uint32_t one : classes_) {
      ++class_sizes_.at(one);
    }
  }

  void read(std::size_t string, const Progress& progress) {
    word_ = table_->strings()[string];
    ids_ = table_->pieces_of(string);
    if (word_.empty()) {
      emit(grammar_->start, 0, {});
      return;
    }
    cores_.assign(ids_.size(), {});
    const std::array whole{first_positions(word_.size())};
    emit(grammar_->start, whole[0], whole);
    auto id = ids_.begin();
    table_->tuples().for_each_piece(word_.size(), [&](Positions piece) {
      if (class_sizes_[classes_[*id++]] > 1) {
        nonterminal_of(piece);
      }
    });
    for (std::size_t count = 0; !todo_.empty(); ++count) {
      if (count % 64 == 0) {
        progress.step("reading off rules", string, table_->strings().size());
      }
      const Positions piece = todo_.back();
      todo_.pop_back();
      read_piece(piece);
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Core {
    bool known = false;
    /// The positions that a replaceable piece within covers.
    Positions covered = 0;
    Positions core = 0;
  };

  /// Also puts the piece on the list, unless its rules have been read.
  Nonterminal nonterminal_of(Positions piece) {
    const std::uint32_t id = ids_[Tuples::rank(piece, word_.size())];
    if (!done_[id]) {
      done_[id] = true;
      todo_.push_back(piece);
    }
    Nonterminal& nonterminal = nonterminals_[classes_[id]];
    if (nonterminal == none) {
      nonterminal = grammar_->add_nonterminal(run_count(piece));
    }
    return nonterminal;
  }

  Core core_of(Positions piece) {
    if (piece == 0) {
      return {};
    }
    const std::size_t rank = Tuples::rank(piece, word_.size());
    if (cores_[rank].known) {
      return cores_[rank];
    }
    Core found{true, class_sizes_[classes_[ids_[rank]]] > 1 ? piece : 0, 0};
    for (Positions left = table_->tuples().removable(piece); left != 0 && found.covered != piece;
         left &= left - 1) {
      found.covered |= core_of(piece ^ lowest(left)).covered;
    }
    for (Positions rest = piece; rest != 0; rest ^= first_run(rest)) {
      if (const Positions hit = first_run(rest) & found.covered; hit != 0) {
        found.core |= 2 * std::bit_floor(hit) - lowest(hit);
      }
    }
    return cores_[rank] = found;
  }

  void read_piece(Positions piece) {
    const Tuples& tuples = table_->tuples();
    const Nonterminal head = nonterminal_of(piece);
    const Positions removable = tuples.removable(piece);
    std::vector<Positions> smaller;
    for (Positions left = removable; left != 0; left &= left - 1) {
      smaller.push_back(core_of(piece ^ lowest(left)).core);
    }
    Positions left = removable;
    for (const Positions core : smaller) {
      const bool is_split = tuples.q > 1 && core != 0 && core_of(lowest(left)).core != 0;
      const auto holds_it = [&](Positions other) { return other != core && (core & ~other) == 0; };
      if (!is_split && std::ranges::none_of(smaller, holds_it)) {
        emit(head, piece, std::span(&core, core == 0 ? 0 : 1));
      }
      left &= left - 1;
    }
    // A split that leaves a removable position as a terminal follows from a rule above.
    Positions covered = 0;
    for (const Positions core : smaller) {
      covered |= core;
    }
    if (tuples.q == 1 || (removable & ~covered) != 0) {
      return;
    }
    tuples.for_each_split(piece, [&](std::span<const Positions> parts) {
      smaller.clear();
      Positions terminals = piece;
      for (const Positions part : parts) {
        if (const Positions core = core_of(part).core; core != 0) {
          smaller.push_back(core);
          terminals ^= core;
        }
      }
      if ((terminals & removable) == 0) {
        emit(head, piece, smaller);
      }
    });
  }

  void emit(Nonterminal head, Positions piece, std::span<const Positions> children) {
    rule_.head = head;
    rule_.children.clear();
    rule_.body.clear();
    for (const Positions child : children) {
      rule_.children.push_back(nonterminal_of(child));
    }
    for (Positions rest = piece; rest != 0;) {
      Positions taken = lowest(rest);
      if (rest != piece && (piece & (taken >> 1U)) == 0) {
        rule_.body.push_back(Item::gap());
      }
      const auto child =
          std::ranges::find_if(children, [&](Positions one) { return (one & taken) != 0; });
      if (child == children.end()) {
        rule_.add_terminal(word_[std::countr_zero(taken)]);
      } else {
        rule_.body.push_back(Item::variable(child - children.begin(), run_count(*child & ~rest)));
        taken = first_run(*child & rest);
      }
      rest ^= taken;
    }
    key_.assign(1, head);
    append_key(key_, rule_, std::identity());
    if (written_.intern(key_) == grammar_->rules.size()) {
      rule_count_limit.require(written_.size());
      grammar_->rules.push_back(rule_);
    }
  }

  const PieceTable* table_;
  Rules* grammar_;
  std::vector<std::uint32_t> classes_;
  std::vector<std::uint32_t> class_sizes_;
  std::vector<Nonterminal> nonterminals_;
  std::vector<bool> done_;
  Interner<std::uint32_t> written_;

  // The string in hand.
  WordView word_;
  std::span<const std::uint32_t> ids_;
  std::vector<Core> cores_;
  std::vector<Positions> todo_;
  Rule rule_;
  std::vector<std::uint32_t> key_;
};

}  // namespace detail

/// The grammar, not yet reduced, in which alike pieces replace each other and which starts from
/// the strings. The empty string stands for itself alone.
template <PieceClassifier Alike>
Rules read_off_grammar(const Alphabet& alphabet, const Corpus& strings, const Tuples& tuples,
                       Alike alike, const Progress& progress = {}) {
  const PieceTable table(strings, tuples, progress);
  Rules grammar{.alphabet = alphabet};
  grammar.start = grammar.add_nonterminal();
  detail::RuleReader reader(table, alike(table, progress), grammar);
  for (std::size_t string = 0; string < strings.size(); ++string) {
    reader.read(string, progress);
  }
  return grammar;
}

}  // namespace langspan
