#pragma once

// What a report can learn from each kind of model, beyond what every `Language` tells.

#include <functional>
#include <optional>
#include <sstream>

#include <langspan/grammar/types/grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>
#include <langspan/hulls/pca_plane.hpp>
#include <langspan/hulls/plane.hpp>
#include <langspan/kernels/any_kernel.hpp>
#include <langspan/report/detail/specimens.hpp>
#include <langspan/selection/constraint_model.hpp>

namespace langspan::report {

/// It refers to the model.
struct Subject {
  /// Strings of the language: the examples that the model holds, or random ones of a grammar.
  Specimens members;
  /// The plane whose growth shows whether learning has converged.
  const Plane* plane = nullptr;
  const ConstraintModel* constraints = nullptr;
  /// For syntax diagrams: null unless the model is a context-free grammar.
  const Rules* context_free = nullptr;
  /// How far the model can be trusted.
  std::string trust;
  AnyKernel kernel = Parikh{} + Subsequence{2};
  std::function<std::optional<Derivation>(WordView)> derive;

  explicit Subject(const Model& model) {
    if (const auto* own = model.as<Plane>()) {
      plane = own;
      kernel = own->definition().map;
      add_members(own->definition().basis, model.alphabet());
    } else if (const auto* chosen = model.as<ConstraintModel>()) {
      take(*chosen);
    } else if (const auto* components = model.as<KernelPca>()) {
      kernel = components->definition().kernel;
      add_members(components->definition().basis, model.alphabet());
    } else if (const auto* grammar = model.as<Mcfg>()) {
      derive = [grammar](WordView word) { return grammar->derivation_of(word); };
      context_free = grammar->rules().context_free() ? &grammar->rules() : nullptr;
      take(*grammar);
    } else if (const auto* trees = model.as<TreeGrammar>()) {
      derive = [trees](WordView word) { return trees->derivation_of(word); };
      take(*trees);
    }
  }

 private:
  void add_members(const Corpus& strings, const Alphabet& alphabet) {
    for (const WordView word : strings) {
      members.add({word, alphabet});
    }
  }

  void take(const Mcfg& grammar) {
    unless_empty(
        [&] { add_members(grammar.generate(Specimens::most).strings, grammar.alphabet()); });
  }

  void take(const TreeGrammar& grammar) {
    unless_empty([&] {
      Sample lines;
      for (const Tree& tree : grammar.generate(Specimens::most)) {
        lines.add(tree.brackets());
      }
      add_members(lines.strings, lines.alphabet);
    });
  }

  /// A grammar without strings to draw still gets its page, which says why.
  void unless_empty(const std::function<void()>& generate) {
    try {
      generate();
    } catch (const Error& error) {
      trust = error.what();
    }
  }

  void take(const ConstraintModel& model) {
    constraints = &model;
    std::ostringstream text;
    text << model.report();
    trust = text.str() + model.emptiness_notice().value_or("");
  }
};

}  // namespace langspan::report
