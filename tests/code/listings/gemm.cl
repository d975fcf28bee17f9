kernel void gemm(global float *a, global float *b, global float *c, float alpha, int n)
{
    int j = get_global_id(0);
    int i = get_global_id(1);
    if (i < n && j < n) {
        c[i * n + j] = 0;
        for (int k = 0; k < n; k++) {
            c[i * n + j] += alpha * a[i * n + k] * b[k * n + j];
        }
    }
}
