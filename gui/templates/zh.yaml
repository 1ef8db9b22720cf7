# 中文实验报告。笔记文件中与各节同名的标题，其内容会放入该节。
language: zh-CN

sections:
  - heading: 完成情况
    show: work
  - heading: 一、实验目的
    notes: [实验目的, 目的, purpose]
  - heading: 二、实验环境
    notes: [实验环境]
    show: machine
  - heading: 三、实验步骤
    notes: [实验步骤, 步骤, steps]
    show: method
  - heading: 四、实验代码
    notes: [实验代码]
    show: source
  - heading: 五、实验结果
    notes: [实验结果]
    show: [findings, table, charts, image, profile]
  - heading: 六、问题解答
    notes: [问题解答, 思考题, questions]
    show: notes
  - heading: 七、实验心得
    notes: [实验心得, 心得, 总结, reflection]
