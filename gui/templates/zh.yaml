# 中文实验报告。笔记文件中与各节同名的标题，其内容会放入该节。
language: zh-CN

sections:
  - heading: 一、实验目的
    notes: [实验目的, 目的, purpose]
  - heading: 二、实验环境
    show: machine
  - heading: 三、实验步骤
    notes: [实验步骤, 步骤, steps]
    show: method
  - heading: 四、实验代码
    show: source
  - heading: 五、实验结果
    show: [findings, table, charts, image, profile]
  - heading: 六、实验心得
    notes: [实验心得, 心得, 总结, reflection]
    show: notes

sentences:
  title: 实验报告：{title}
  title_of_several: 实验报告
  byline: "{author}，{date}"
  method: >
    **总时间**从输入位于主机内存时算起，到结果回到主机内存为止，包含数据拷贝。**核函数时间**是 GPU
    实际计算的时间，取自清空缓存后单独跟踪的调用。每个数值都是预热后多次调用的中位数，并给出 95% 置信区间。首次和末次调用的结果与参考值逐一比对，其余调用抽样比对；结果错误则不计时。
  profile: >
    以下为性能剖析。**请求**指一个线程束的一次读或写，**扇区**是全局内存中的 32 字节，**波前**指对共享内存各存储体的一轮访问。**估计值**由这些计数推算得出，不是实测值。
  machine: "{hardware}；内存 {memory}；{system}。"
  profiled_on_emulator: 性能剖析在 gpulab 的模拟器上完成，未使用 GPU。
  profiled_on_gpu: 性能剖析在 {gpu} 上完成。
  peaks: "{processor} 实测峰值：带宽 {bandwidth} GB/s，单精度 {float} GFLOP/s，双精度 {double} GFLOP/s。"
  tensor_peak: 其张量核心的半精度峰值为 {half} GFLOP/s。
  compilers: 编译器：{compilers}。
  fastest: 在 {settings} 时，最快的版本是 {variant}，总时间为 {time}。
  speedup: 按总时间计，{variant} 的速度是 {baseline} 的 {total} 倍。
  kernel: "{variant} 的核函数速度是 {baseline} 的 {kernel} 倍；计入数据拷贝后为 {total} 倍。"
  best_cpu: 与本次运行中 CPU 上最快的 {cpu} 相比，GPU 上最快的 {gpu} 按总时间的加速比为 {total}，仅按核函数时间为 {kernel}。
  best_cpu_total: 与本次运行中 CPU 上最快的 {cpu} 相比，GPU 上最快的 {gpu} 按总时间的加速比为 {total}。
  gain: 相邻两级之间提升最大的是从 {below} 到 {variant}：按总时间为 {times} 倍。
  kernel_gain: 相邻两级之间提升最大的是从 {below} 到 {variant}：按核函数时间为 {times} 倍。
  copies: 在 {variant} 中，数据拷贝占总时间的 {share}。
  peak: 吞吐率最高的是 {variant}，达到 {rate}，为所用处理器实测峰值的 {share}。
  crossover: 从 {parameter} = {value} 起，GPU 的总时间更短：{gpu} 快于 {cpu}。
  exact: 所有结果都与参考值完全一致。
  rounding: 最大误差出现在 {variant}，为 {absolute}，是最大值的 {relative}，即 {ulps} 个末位单位，属于正常的舍入误差。
  differing: 在 {variant} 中，{share} 的元素与参考值不同，均由舍入引起。
  image: "{variant} 在 {settings} 时的输出。"
  long_table: 此处为 {rows} 行中的前 {shown} 行；`gpulab show` 可列出全部。
  unwritten: （请在笔记文件的“{heading}”标题下撰写本节。）

words:
  "{title}: {kind}": "{title}：{kind}"
  variant: 版本
  total: 总时间
  kernel: 核函数
  total speedup: 总加速比
  kernel speedup: 核函数加速比
  total time: 总时间
  kernel time: 核函数时间
  of peak: 占峰值
  gain: 提升
  over: 相对于
  in cache: 在缓存中
  above: 高于峰值
  "{gpu}, tensor cores": "{gpu} 张量核心"
  "Gain is over the rung below: in kernel time for a variant that is given its data on the GPU, else in total.": “提升”相对于前一级：数据已在 GPU 上的版本按核函数时间计，其余按总时间计。
  The CPU has no share of peak, since other programs were running when its peaks were measured.: 测量 CPU 峰值时有其他程序在运行，故不给出占峰值比例。
  For {variants} the peak is that of the tensor cores, with each multiply-add counted {count} times.: "{variants} 以张量核心的峰值为准，每次乘加按 {count} 次计。"
  For {variants} the peak is that of the tensor cores.: "{variants} 以张量核心的峰值为准。"
  "Above the measured peak: {variants}. That takes less work than the lab counts, help from caches, or a peak that is too low; `gpulab doctor --peaks` measures it again.": 高于实测峰值：{variants}。可能是实际运算量少于实验的计数、得益于缓存，或峰值测得偏低；`gpulab doctor --peaks` 可重新测量。
  "Above the measured peak: {variants}. Tensor cores and caches can do that, and so can less work than the lab counts.": 高于实测峰值：{variants}。使用张量核心、缓存，或实际运算量少于实验的计数，都会如此。
  The speedup of {variants} over {baseline} is more than the number of threads. So something else changed too, such as the order of the loops, the instructions or how much fits in the caches.: "{variants} 相对 {baseline} 的加速比超过了线程数，可见还有别的变化，例如循环顺序、所用指令或缓存能容纳的数据量。"
  "A setting held back {variants}, which flatters the others: {setting}. Unset it and run again.": 有一项设置限制了 {variants}，使其他版本显得更快：{setting}。请取消该设置后重新运行。
  error: 误差
  exact: 无误差
  threads: 线程数
  gpus: GPU 数
  speedup: 加速比
  scaling: 扩展性
  time: 时间
  throughput: 吞吐率
  breakdown: 时间构成
  timeline: 时间线
  roofline: 屋顶线
  ideal: 理想值
  copy in: 拷入
  copy out: 拷出
  the rest: 其他
  total, with the copies: 总时间（含拷贝）
  kernel alone: 仅核函数
  times faster than the baseline: 相对基准的加速比
  share of the total time: 占总时间的比例
  time from the first activity: 自第一个操作起的时间
  operations for each byte: 每字节的运算次数
  elements that differ from the reference: 与参考值不同的元素
  largest error, in units in the last place of the largest value: 最大误差（以最大值的末位单位计）
  the GPU wins from {place}: 从 {place} 起 GPU 更快
  "peak of {processor}: {rate}": "{processor} 峰值：{rate}"
  roof of {processor}: "{processor} 的上限"
  "{variant}: GPU {gpu}, stream {stream}": "{variant}：GPU {gpu}，流 {stream}"
  At {settings}.: 参数：{settings}。
  "Baseline: {baseline}.": 基准：{baseline}。
  "What another program disturbed gives no speedup, and its times may be far too long. `gpulab run --resume` measures it again.": 标为 disturbed 的时间受到了其他程序的干扰，可能长得多，不计加速比。`gpulab run --resume` 会重新测量。
  "Hardware: {hardware}.": 硬件：{hardware}。
  "Not drawn: {variants}.": 未绘出：{variants}。
  Each variant is at its fastest setting.: 各版本均取最快的设置。
  Medians, with 95% intervals where there are at least 6 samples.: 图中为中位数；样本不少于 6 个时给出 95% 置信区间。
  At the dashed line {gpu} beats {cpu}, the fastest on the CPU.: 虚线处 {gpu} 快于 CPU 上最快的 {cpu}。
  At the largest {x} a CPU variant is the fastest.: "{x} 最大时，最快的是 CPU 版本。"
  Host memory was pinned.: 主机内存为锁页内存。
  Host memory was pageable.: 主机内存为可分页内存。
  Host memory was pageable for {variants}, and pinned for the other GPU variants.: "{variants} 使用可分页内存，其余 GPU 版本使用锁页内存。"
  A GPU's rate is that of its kernels. Peaks are measured; caches can pass them.: GPU 的吞吐率按核函数时间计。峰值为实测值，借助缓存可以超过。
  Copies count only where no kernel hides them. The rest is allocation, launching and waiting.: 拷贝只计未被核函数掩盖的部分；“其他”为分配、启动和等待。
  One traced call of each variant. Bars above one another ran at the same time. Tracing widens the gaps.: 每个版本取一次被跟踪的调用；上下对齐的条表示同时执行。跟踪会拉大间隙。
  For {variants}, only the first {count} launches and copies are kept.: "{variants} 只保留了前 {count} 次启动和拷贝。"
  There is no room for all lanes of {variants}.: 篇幅所限，未画出 {variants} 的全部流。
  A roof rises with the measured bandwidth and ends at the measured arithmetic rate.: 斜线为实测带宽，水平线为实测运算速率。
  Bytes are the least that the problem needs.: 字节数按问题所需的最小值计。
  For {variants}, bytes are the sectors that the kernels ask for, as counted on the emulator; caches can lift such a point over the roof. For any other, they are the least that the problem needs.: "{variants} 的字节数是核函数请求的扇区，由模拟器统计，借助缓存可以高于上限；其余版本按问题所需的最小值计。"
  Every variant shown is within the lab's allowed error, so any difference is only rounding.: 所示版本的误差都在允许范围内，差异仅来自舍入。
  Speedups are over {baseline}.: 加速比以 {baseline} 为基准。
  Times are medians ± their 95% interval.: 时间为中位数 ± 95% 置信区间。
  ±? had under 6 samples.: ±? 表示样本少于 6 个。
  Total includes the copies. Kernel does not, and gives a GPU variant's rate and share of peak.: 总时间含拷贝；核函数时间不含，GPU 版本的吞吐率和占峰值比例按它计算。
  Bars above one another ran at the same time. Tracing widens the gaps.: 上下对齐的条表示同时执行。跟踪会拉大间隙。
  One launch, with a grid of {grid} and blocks of {block}.: 启动一次，网格为 {grid}，线程块为 {block}。
  "{launches} launches, the largest with a grid of {grid} and blocks of {block}.": 启动 {launches} 次，最大一次的网格为 {grid}，线程块为 {block}。
  The counts are scaled from a sample.: 计数由抽样按比例推算。
  "Registers in a thread: {registers}. Occupancy: {share}, bound by {bound}.": 每线程寄存器 {registers} 个；占用率 {share}，受限于{bound}。
  "Measured on the {gpu}: {time}, limited by {limit}.": 在 {gpu} 上实测 {time}，瓶颈：{limit}。
  "Measured on the {gpu}: {time}.": 在 {gpu} 上实测 {time}。
  Measured on the {gpu}: 在 {gpu} 上实测
  "Estimate for the {gpu}: about {time}, limited by {limit}.": 在 {gpu} 上估计约 {time}，瓶颈：{limit}。
  This is no measurement. Such estimates are {accuracy}.: 这不是实测值。此类估计的准确度：{accuracy}。
  This is no measurement, and its error on this GPU is not known.: 这不是实测值，在该 GPU 上的误差未知。
  "This is no measurement, and this GPU is uncalibrated: its figures are published ones, and the error is not known.": 这不是实测值；该 GPU 未经校准，参数取自公开资料，误差未知。
  "Each limit alone would take: {bounds}.": 各项单独所需的时间：{bounds}。
  The estimates are for the kernels on the {gpu}.: 估计值是核函数在 {gpu} 上的时间。
  memory: 显存
  L1 cache: 一级缓存
  shared memory: 共享内存
  constant memory: 常量内存
  arithmetic: 运算
  atomics: 原子操作
  too few warps: 线程束太少
  too many small blocks: 小线程块太多
  launches: 启动开销
  blocks: 线程块数
  registers: 寄存器
  The lines that cost most: 开销最大的代码行
  line: 行
  cost: 开销
  code: 代码
  what it does: 行为
  "{count} loads of {each} sectors": "{count} 次读取，每次 {each} 个扇区"
  "{count} stores of {each} sectors": "{count} 次写入，每次 {each} 个扇区"
  "{count} shared requests of {each} wavefronts": "{count} 次共享内存请求，每次 {each} 个波前"
  ", where {ideal} would do": （理想值 {ideal}）
  "{count} atomics": "{count} 次原子操作"
  "{count} barriers": "{count} 次同步"
  "{count} flops": "{count} 次浮点运算"
  "{count} instructions": "{count} 条指令"
  "{lanes} of 32 lanes active": 32 个线程中 {lanes} 个活跃
  count: 计数
  hardware: 硬件
  emulator: 模拟器
  global load requests: 全局读请求
  global load sectors: 全局读扇区
  global store requests: 全局写请求
  global store sectors: 全局写扇区
  bytes past the caches: 未命中缓存的字节数
  shared wavefronts: 共享内存波前
  bank conflicts: 存储体冲突
  constant requests: 常量内存请求
  barriers: 同步次数
  flops: 浮点运算次数
  active lanes: 活跃线程数
  instructions: 指令数
  Copies: 数据拷贝
  direction: 方向
  copies: 次数
  bytes: 字节数
  may overlap a kernel: 可与核函数重叠
  to the GPU: 拷入 GPU
  from the GPU: 拷出 GPU
  within the GPU: GPU 内部
  activity: 操作
  busy for: 用时
  kernels: 核函数
  copies to the GPU: 拷入
  copies from the GPU: 拷出
  any of them: 合计（重叠部分只计一次）
  Regions and loops: 并行区与循环
  what: 类别
  region: 并行区
  loop: 循环
  runs or iterations: 执行或迭代次数
  parallelism: 并行度
  compiler's choice: 由编译器决定
  A region's parallelism is its work over its longest chain of steps.: 并行区的并行度等于总工作量除以最长的依赖链。
  Beside the lab's rungs: 与本实验各版本的比较
  bytes that threads load: 各线程读取的字节数
  texture requests: 纹理请求
  "{count} texture requests": "{count} 次纹理请求"
  estimate: 估计值
  limit: 瓶颈
  One warp's load; the numbers are its lanes, or the first of those that share a word.: 一个线程束的一次读取，数字为束内线程号（多个线程用同一个字时取最小的）。
  One warp's store; the numbers are its lanes, or the first of those that share a word.: 一个线程束的一次写入，数字为束内线程号（多个线程用同一个字时取最小的）。
  One warp's atomic; the numbers are its lanes, or the first of those that share a word.: 一个线程束的一次原子操作，数字为束内线程号（多个线程用同一个字时取最小的）。
  "It uses {used} bytes, and whole sectors must move: {moved} bytes, shaded.": 用到 {used} 字节，但须按整个扇区传输，共 {moved} 字节（着色部分）。
  "Each column is a bank, which serves one word at a time. Words in the busiest: {count}.": 每列是一个存储体，一次只能提供一个字；最忙的存储体有 {count} 个字。
  "Constant memory serves one address at a time. Addresses here: {count}.": 常量内存一次只提供一个地址；此处有 {count} 个。
  An access this wide takes a wavefront for each half or quarter of the warp.: 这样宽的访问按半个或四分之一个线程束分波前进行。
  within 1.5 times for 76% of 41 test kernels, and within 2 times for 90%: 41 个测试核函数中，76% 的误差在 1.5 倍以内，90% 在 2 倍以内
  within 1.5 times for 73% of 41 test kernels, and within 2 times for 90%: 41 个测试核函数中，73% 的误差在 1.5 倍以内，90% 在 2 倍以内
