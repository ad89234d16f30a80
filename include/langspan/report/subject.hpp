#pragma once

// What a report can learn from each kind of model, beyond what every `Language` tells.

#include <functional>
#include <optional>
#include <sstream>

#include <langspan/grammar/types/grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>
#include <langspan/hulls/pca_plane.hpp>
#include <langspan/hulls/span.hpp>
#include <langspan/kernels/any_kernel.hpp>
#include <langspan/report/findings.hpp>
#include <langspan/selection/constraint_model.hpp>

namespace langspan::report {

struct Subject {
  /// Strings of the language, for when none are checked.
  Specimens members;
  /// The plane whose growth shows whether learning has converged, and what it is.
  std::optional<Plane> plane;
  std::string plane_note;
  /// How far the model can be trusted.
  std::string trust;
  AnyKernel kernel = Parikh{} + Subsequence{2};
  std::function<std::optional<Derivation>(WordView)> derive;

  explicit Subject(const Model& model) {
    if (const auto* own = model.as<Plane>()) {
      plane = *own;
      kernel = own->definition().map;
      add_members(own->definition().basis, model.alphabet());
    } else if (const auto* constraints = model.as<ConstraintModel>()) {
      take(*constraints);
    } else if (const auto* components = model.as<KernelPca>()) {
      kernel = components->definition().kernel;
      add_members(components->definition().basis, model.alphabet());
    } else if (const auto* grammar = model.as<Mcfg>()) {
      derive = [grammar](WordView word) { return grammar->derivation_of(word); };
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

  /// The model has no one plane, so the examples that it keeps are given one.
  void take(const ConstraintModel& model) {
    std::ostringstream text;
    text << model.report();
    trust = text.str();
    const choice::Digest& sample = model.parts().sample;
    Sample kept(sample.alphabet, {});
    for (const WordView word : sample.strings) {
      if (model.contains(word)) {
        kept.strings.add(word);
      }
    }
    add_members(kept.strings, kept.alphabet);
    const AnyFeatureMap map = kept.alphabet.size() <= 10 ? Parikh{} + Subsequence{2} : Parikh{};
    if (kept.alphabet.size() <= 1000) {
      plane = learn_span(kept, map);
      plane_note = "This is the plane of " + map.kernel_name() +
                   " through the distinct examples that the model keeps, in random order.";
    }
  }
};

}  // namespace langspan::report
