// The entry `@hloom/linalg/targets`: which routines there are, for a page that has yet to download them.
const OF_EVERY_TYPE = "gees|geev|gehrd|geqp3|geqrf|gesdd|gesvd|getrf|gtsv|potrf|trsm";
const LAPACK = new RegExp(
  `^lapack_([sd](${OF_EVERY_TYPE}|orgqr|ormqr|syevd|sytrd)|[cz](${OF_EVERY_TYPE}|ungqr|unmqr|heevd|hetrd))_ffi$`,
);
const OTHERS = new Set([
  "cpu_csr_sparse_dense_ffi",
  "hloom_dft",
  "hloom_fft",
  "hloom_pivots_to_permutation",
  "hloom_random_seed",
  "Eigh",
  "LuDecomposition",
  "ProductOfElementaryHouseholderReflectors",
  "Qr",
]);

/** Whether `findRoutine` knows `target`. */
export const isRoutineTarget = (target: string): boolean => LAPACK.test(target) || OTHERS.has(target);
