/* FANN baseline: fann_peer P N H M BATCH  (BATCH 0 = full batch).
 * Prints the best microseconds per epoch. FANN has no minibatch mode, so each minibatch
 * is one FANN_TRAIN_BATCH epoch over a slice of the shuffled data. */
#include <floatfann.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + 1e-9 * t.tv_nsec;
}

static void epoch(struct fann* net, struct fann_train_data* data, unsigned batch) {
  if (batch < data->num_data) fann_shuffle_train_data(data);
  for (unsigned p = 0; p < data->num_data; p += batch) {
    struct fann_train_data slice = *data;
    slice.input += p;
    slice.output += p;
    slice.num_data = data->num_data - p < batch ? data->num_data - p : batch;
    fann_train_epoch(net, &slice);
  }
}

int main(int argc, char** argv) {
  if (argc != 6) return fprintf(stderr, "usage: %s P N H M BATCH\n", argv[0]), 2;
  unsigned P = atoi(argv[1]), N = atoi(argv[2]), H = atoi(argv[3]), M = atoi(argv[4]);
  unsigned batch = atoi(argv[5]) ? (unsigned)atoi(argv[5]) : P;
  const double seconds = 2;

  struct fann_train_data* data = fann_create_train(P, N, M);
  for (unsigned p = 0; p < P; p++) {
    for (unsigned i = 0; i < N; i++) data->input[p][i] = 2 * drand48() - 1;
    for (unsigned i = 0; i < M; i++) data->output[p][i] = 2 * drand48() - 1;
  }
  struct fann* net = fann_create_standard(3, N, H, M);
  fann_set_activation_function_hidden(net, FANN_SIGMOID_SYMMETRIC); /* tanh(steepness * x) */
  fann_set_activation_steepness_hidden(net, 0.5f);
  fann_set_activation_function_output(net, FANN_LINEAR);
  fann_set_activation_steepness_output(net, 1);
  fann_set_train_error_function(net, FANN_ERRORFUNC_LINEAR);
  fann_set_training_algorithm(net, batch == 1 ? FANN_TRAIN_INCREMENTAL : FANN_TRAIN_BATCH);
  fann_set_learning_rate(net, 0.01f);

  double best = INFINITY, end = now() + seconds;
  do {
    int epochs = (int)(0.02 / best) + 1;
    double start = now();
    for (int i = 0; i < epochs; i++) epoch(net, data, batch);
    best = fmin(best, (now() - start) / epochs);
  } while (now() < end);
  if (!isfinite(fann_get_MSE(net))) return fprintf(stderr, "training diverged\n"), 1;
  printf("%.2f\n", best * 1e6);
  fann_destroy(net);
  fann_destroy_train(data);
}
