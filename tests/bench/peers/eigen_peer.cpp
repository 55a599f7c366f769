// Eigen baseline: eigen_peer P N H M BATCH  (BATCH 0 = full batch).
// Prints the best microseconds per epoch of the fastest variant, on one thread.
// Variants: column-major or row-major storage; a batch taken whole or in cache-sized blocks.
// Minibatches are shuffled afresh for each epoch.
#include <Eigen/Core>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

using Eigen::Dynamic;
using Eigen::VectorXf;

template <int Order>
struct Net {
  using Matrix = Eigen::Matrix<float, Dynamic, Dynamic, Order>;
  Matrix x, t, w1, w2, g1, g2, h, e, d, xb, tb;  // x is N x P, t is M x P
  VectorXf b1, b2, gb1, gb2, hv, ev, dv;
  std::vector<int> order;
  std::minstd_rand random;

  Net(int P, int N, int H, int M)
      : x(Matrix::Random(N, P)),
        t(Matrix::Random(M, P)),
        w1(Matrix::Random(H, N) / std::sqrt(N)),
        w2(Matrix::Random(M, H) / std::sqrt(H)),
        b1(VectorXf::Random(H) / 10),
        b2(VectorXf::Random(M) / 10),
        order(P) {
    std::iota(order.begin(), order.end(), 0);
  }

  void online(int p, float rate) {
    hv.noalias() = w1 * x.col(p);
    hv = (0.5f * (hv + b1)).array().tanh();
    ev.noalias() = w2 * hv;
    ev = rate * (ev + b2 - t.col(p));
    dv.noalias() = w2.transpose() * ev;
    dv.array() *= 0.5f * (1 - hv.array().square());
    w2.noalias() -= ev * hv.transpose();
    w1.noalias() -= dv * x.col(p).transpose();
    b2 -= ev;
    b1 -= dv;
  }

  void step(const Matrix& xs, const Matrix& ts, int block, float rate) {
    g1.setZero(w1.rows(), w1.cols()), gb1.setZero(b1.size());
    g2.setZero(w2.rows(), w2.cols()), gb2.setZero(b2.size());
    for (int p = 0, last = xs.cols(); p < last; p += block) {
      int n = std::min(block, last - p);
      h.noalias() = w1 * xs.middleCols(p, n);
      h.colwise() += b1;
      h = (0.5f * h.array()).tanh();
      e = (-ts.middleCols(p, n)).colwise() + b2;
      e.noalias() += w2 * h;
      d.noalias() = w2.transpose() * e;
      d.array() *= 0.5f * (1 - h.array().square());
      g2.noalias() += e * h.transpose();
      g1.noalias() += d * xs.middleCols(p, n).transpose();
      gb2.noalias() += e * hv.setOnes(n);
      gb1.noalias() += d * hv;
    }
    w1 -= rate * g1, b1 -= rate * gb1, w2 -= rate * g2, b2 -= rate * gb2;
  }

  void epoch(int batch, int block) {
    const int P = x.cols();
    if (batch == P) return step(x, t, block, 0.01f / batch);
    std::shuffle(order.begin(), order.end(), random);
    for (int p = 0; p < P; p += batch) {
      if (batch == 1) {
        online(order[p], 0.01f);
        continue;
      }
      const Eigen::Map<Eigen::VectorXi> columns(&order[p], std::min(batch, P - p));
      step(xb = x(Eigen::all, columns), tb = t(Eigen::all, columns), block, 0.01f / batch);
    }
  }
};

static double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <int Order>
double measure(Net<Order> net, int batch, double seconds) {
  double overall = INFINITY;
  for (int block : {batch, 240}) {
    double best = INFINITY, end = now() + seconds / (batch > 240 ? 2 : 1);
    do {
      int epochs = int(0.02 / best) + 1;
      double start = now();
      for (int i = 0; i < epochs; i++) net.epoch(batch, block);
      best = std::min(best, (now() - start) / epochs);
    } while (now() < end);
    if (!net.w1.allFinite()) std::fputs("training diverged\n", stderr), std::exit(1);
    overall = std::min(overall, best);
    if (batch <= 240) break;
  }
  return overall;
}

int main(int argc, char** argv) {
  if (argc != 6) return std::fprintf(stderr, "usage: %s P N H M BATCH\n", argv[0]), 2;
  int P = std::atoi(argv[1]), N = std::atoi(argv[2]), H = std::atoi(argv[3]), M = std::atoi(argv[4]);
  int batch = std::atoi(argv[5]) ? std::min(std::atoi(argv[5]), P) : P;
  const double seconds = 2;
  double best = measure(Net<Eigen::ColMajor>(P, N, H, M), batch, seconds / 2);
  best = std::min(best, measure(Net<Eigen::RowMajor>(P, N, H, M), batch, seconds / 2));
  std::printf("%.2f\n", best * 1e6);
}
