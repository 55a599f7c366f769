// The host's network as a trainer sees it: Eigen views over the calls in <slalom/abi.h>.
#pragma once

#include <slalom/abi.h>

#include <Eigen/Core>
#include <memory>
#include <string>

namespace slalom {

using Index = Eigen::Index;

template <class Real>
using Vector = Eigen::Matrix<Real, Eigen::Dynamic, 1>;
template <class Real>
using Matrix = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;
// For element-wise rules: one number per weight. It can stand wherever a Vector can.
template <class Real>
using Array = Eigen::Array<Real, Eigen::Dynamic, 1>;
// Patterns by units, with element-wise arithmetic. It can stand wherever a Matrix can.
template <class Real>
using Table = Eigen::Array<Real, Eigen::Dynamic, Eigen::Dynamic>;

// One layer's part of a vector that is shaped like the weights.
template <class Real>
struct LayerView {
  Eigen::Map<Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>> links;  // units by inputs
  Eigen::Map<Vector<Real>> biases;
};

namespace detail {

// Unwinds the trainer once the host has ended the run. The host already knows why.
struct Stopped {};

inline void check(const slalom_net* net) {
  if (net->stopped != 0) throw Stopped{};
}

template <class Real>
using VectorIn = const Eigen::Ref<const Vector<Real>>&;
template <class Real>
using MatrixIn = const Eigen::Ref<const Matrix<Real>>&;

template <class Dense>
slalom_vector as_vector(const Dense& dense) {
  return {const_cast<typename Dense::Scalar*>(dense.data()), static_cast<size_t>(dense.size())};
}

template <class Dense>
slalom_matrix as_matrix(const Dense& dense) {
  static_assert(!Dense::IsRowMajor, "the host's matrices are stored column by column");
  return {const_cast<typename Dense::Scalar*>(dense.data()), static_cast<size_t>(dense.rows()),
          static_cast<size_t>(dense.cols()), static_cast<size_t>(dense.outerStride())};
}

// An output, given the size that the host will fill.
template <class Real, class Dense>
Dense& sized(Dense& dense, size_t rows, size_t columns = 1) {
  static_assert(std::is_same_v<typename Dense::Scalar, Real>, "an output must hold the trainer's Real");
  dense.resize(static_cast<Index>(rows), static_cast<Index>(columns));
  return dense;
}

}  // namespace detail

// A forward pass over one batch: the loss now, and the gradient or the layers' insides later.
template <class Real>
class Pass {
 public:
  using View = Eigen::Map<const Table<Real>, Eigen::Unaligned, Eigen::OuterStride<>>;

  Pass() = default;
  Pass(slalom_net* net, slalom_pass* pass) : pass_(pass, Release{net}), patterns_(net->batch_size) {}
  explicit operator bool() const { return pass_ != nullptr; }

  double loss() const { return net()->loss(net(), pass_.get()); }

  template <class Out>
  void backward(Out& gradient) const {
    call(net()->backward, detail::as_vector(detail::sized<Real>(gradient, net()->weights.size)));
  }

  // Patterns by units; valid until the pass moves or ends. Layers count from 0.
  View values(Index layer) const { return view(SLALOM_VALUES, layer); }
  View slopes(Index layer) const { return view(SLALOM_SLOPES, layer); }
  View errors() const { return view(SLALOM_ERRORS, net()->layer_count - 1); }  // targets minus outputs

  // Sums `signal` times the layer's inputs over the patterns, into the layer's part of `direction`.
  template <class Out>
  void correlate(Index layer, detail::MatrixIn<Real> signal, Out& direction) const {
    const auto weights = static_cast<Index>(net()->weights.size);
    if (direction.size() != weights) detail::sized<Real>(direction, weights).setZero();
    call(net()->correlate, layer, detail::as_matrix(signal), detail::as_vector(direction));
  }

  // How the layer's net inputs change per unit step along its part of `direction`.
  template <class Out>
  void respond(Index layer, detail::VectorIn<Real> direction, Out& response) const {
    const size_t units = static_cast<size_t>(layer) < net()->layer_count ? net()->layers[layer].units : 0;
    detail::sized<Real>(response, patterns_, units);
    call(net()->respond, layer, detail::as_vector(direction), detail::as_matrix(response));
  }

  // Becomes the pass at `weights` without a first-layer product: each unit of that layer has moved by its
  // rate along a direction with this response. Rounding errors add up, so start afresh now and then.
  void move(detail::VectorIn<Real> weights, detail::VectorIn<Real> rates, detail::MatrixIn<Real> response) {
    call(net()->move, detail::as_vector(weights), detail::as_vector(rates), detail::as_matrix(response));
  }

  // J'J for the Jacobian J of the outputs, reduced like the loss.
  void gauss_newton(Matrix<Real>& out) const {
    const size_t weights = net()->weights.size;
    call(net()->gauss_newton, detail::as_matrix(detail::sized<Real>(out, weights, weights)));
  }

 private:
  struct Release {
    slalom_net* net;
    void operator()(slalom_pass* pass) const { net->release(net, pass); }
  };

  slalom_net* net() const { return pass_.get_deleter().net; }

  template <class Function, class... Arguments>
  void call(Function function, Arguments... arguments) const {
    function(net(), pass_.get(), arguments...);
    detail::check(net());
  }

  View view(slalom_view which, size_t layer) const {
    const slalom_matrix matrix = net()->view(net(), pass_.get(), which, layer);
    detail::check(net());
    return {static_cast<const Real*>(matrix.data), static_cast<Index>(matrix.rows),
            static_cast<Index>(matrix.columns), Eigen::OuterStride<>(static_cast<Index>(matrix.stride))};
  }

  std::unique_ptr<slalom_pass, Release> pass_{nullptr, Release{nullptr}};
  size_t patterns_ = 0;
};

template <class Real>
class Net {
 public:
  explicit Net(slalom_net* net)
      : net_(net), weights_(static_cast<Real*>(net->weights.data), static_cast<Index>(net->weights.size)) {}

  // The trainer's job is to change these.
  Eigen::Map<Vector<Real>>& weights() { return weights_; }
  Index size() const { return weights_.size(); }

  Index layers() const { return static_cast<Index>(net_->layer_count); }
  const slalom_layer& layer(Index layer) const {
    if (layer < 0 || layer >= layers()) end(SLALOM_FAILED, "there is no layer " + std::to_string(layer));
    return net_->layers[layer];
  }
  template <class Flat>
  LayerView<Real> layer(Index index, Flat& flat) const {
    if (flat.size() != size()) end(SLALOM_FAILED, "layer() needs a vector with one number per weight");
    const slalom_layer& shape = layer(index);
    const auto units = static_cast<Index>(shape.units), inputs = static_cast<Index>(shape.inputs);
    Real* first = flat.data() + shape.offset;
    return {{first, units, inputs}, {first + units * inputs, units}};
  }

  Index patterns() const { return static_cast<Index>(net_->patterns); }
  Index batch_size() const { return static_cast<Index>(net_->batch_size); }
  std::int64_t epoch() const { return net_->epoch; }  // from 1; 0 in start()
  size_t memory() const { return net_->memory; }      // bytes that the trainer may use

  // One fused pass over the current batch.
  template <class Out>
  double loss_and_gradient(detail::VectorIn<Real> weights, Out& gradient) {
    return add_gradient(weights, 1, detail::sized<Real>(gradient, size()), 0);
  }

  // The same pass, for out = keep * out + scale * gradient. `out` may be the weights themselves.
  template <class Out>
  double add_gradient(detail::VectorIn<Real> weights, double scale, Out& out, double keep = 1) {
    static_assert(std::is_same_v<typename Out::Scalar, Real>, "an output must hold the trainer's Real");
    const double loss = net_->gradient(net_, detail::as_vector(weights), keep, scale, detail::as_vector(out));
    detail::check(net_);
    return loss;
  }

  Pass<Real> forward(detail::VectorIn<Real> weights) {
    slalom_pass* pass = net_->forward(net_, detail::as_vector(weights));
    detail::check(net_);
    return {net_, pass};
  }

  // out = left * right, on the host's kernels and counted as work.
  template <class Out>
  void multiply(detail::MatrixIn<Real> left, detail::MatrixIn<Real> right, Out& out) {
    detail::sized<Real>(out, left.rows(), right.cols());
    net_->multiply(net_, detail::as_matrix(left), detail::as_matrix(right), detail::as_matrix(out));
    detail::check(net_);
  }

  // Solves (matrix + damping I) out = right, counted as work. False unless that is positive definite.
  template <class Out>
  bool solve(detail::MatrixIn<Real> matrix, double damping, detail::VectorIn<Real> right, Out& out) {
    detail::sized<Real>(out, right.size());
    const int solved = net_->solve(net_, detail::as_matrix(matrix), damping, detail::as_vector(right),
                                   detail::as_vector(out));
    detail::check(net_);
    return solved != 0;
  }

  // Uniform in [0, 1), from the run's seed.
  double random() { return static_cast<double>(net_->random(net_) >> 11U) * 0x1p-53; }

  // Each name becomes a curve in the report.
  void record(const char* name, double value) { net_->record(net_, name, value); }

  // These end the run, and do not return.
  [[noreturn]] void decline(const std::string& reason) const { end(SLALOM_DECLINED, reason); }
  [[noreturn]] void converged(const std::string& reason) const { end(SLALOM_CONVERGED, reason); }

 private:
  [[noreturn]] void end(slalom_ending ending, const std::string& reason) const {
    net_->stop(net_, ending, reason.c_str());
    throw detail::Stopped{};
  }

  slalom_net* net_;
  Eigen::Map<Vector<Real>> weights_;
};

}  // namespace slalom
