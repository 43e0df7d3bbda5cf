# Sentence frames for generated examples. The station names are made up.
stations: [东山变, 河西变, 北郊变, 新城变, 青峰变, 南湖变, 白沙变, 金桥变]
denial: 没有
defect:
  - '{equipment}{place}{phenomenon}，{facts}'
  - '{station}{number}号{equipment}{place}{phenomenon}，{facts}'
  - '巡视发现{equipment}的{place}{phenomenon}，{facts}'
  - '#{number}{equipment}{place}有{phenomenon}现象，{facts}'
  - '{equipment}{place}出现{phenomenon}，现场核实{facts}'
  - '{facts}，{equipment}{place}{phenomenon}了'
  - '今天检查{equipment}，{place}{phenomenon}，{facts}'
  - '{station}{equipment}：{place}存在{phenomenon}，{facts}，请安排处理'
  - '{number}号{equipment}那个{place}{phenomenon}，{facts}'
  - '报一条缺陷，{equipment}{place}{phenomenon}，{facts}'
  - '夜巡时注意到{equipment}{place}处{phenomenon}，{facts}，已汇报'
  - '{phenomenon}，位置在{equipment}{place}，{facts}'
job:
  - '{voltage}{equipment}{phenomenon}，{facts}'
  - '{station}{voltage}{equipment}{phenomenon}，{facts}'
  - '工作内容：{voltage}{equipment}{phenomenon}，{facts}'
  - '计划下周开展{voltage}{equipment}{phenomenon}，{facts}'
  - '{voltage}{station}{equipment}{phenomenon}工作，{facts}'
  - '对{voltage}{equipment}进行{phenomenon}，{facts}'
  - '工作票：{station}{voltage}{equipment}{phenomenon}，{facts}'
  - '{voltage}{equipment}要做{phenomenon}，{facts}，风险几级'
  - '{phenomenon}{number}号{voltage}{equipment}，{facts}'
  - '明天{voltage}{equipment}{phenomenon}开工，{facts}'
