# What a job is done on. Objects that no row lists are here so that they are known as jobs.
objects:
  安全稳定控制装置: 安稳装置 稳控装置 安控装置 稳控 安稳 安全自动装置 安稳控制装置
  UPFC保护: UPFC 统一潮流控制器
  断路器保护: 开关保护 失灵保护 circuit_breaker_protection breaker_protection
  故障录波器: 故障录波 录波器 故录 录波装置 录波屏 fault_recorder
  母线保护: 母差 母差保护 母线差动保护 busbar_protection
  公用设备: 公用测控
  光纤配线架: ODF 光配架 光配
  保信子站: 保信 保护信息子站 故障信息子站
  电抗器保护: 低抗保护 高抗保护 reactor_protection
  合并单元: merging_unit
  二次回路: ''
  线路保护: 纵联保护 光差保护 line_protection
  主变保护: 变压器保护 主变差动保护
  电容器保护: ''
  母联保护: 分段保护
  站用变保护: 所用变保护 接地变保护
  备自投: 备用电源自投
  继电保护: ''
  智能终端: ''
  测控装置: ''
  低频减载装置: 低周减载 低频低压减载
works:
  改造: 技改 换型 更换 换新 升级 更新 retrofit replace replacement
  校验: 定检 全检 部检 检验 定校 调试 verification
  消缺: 缺陷处理 处理缺陷 消除缺陷 处缺
  常规检修: 例行检修 常规维护 日常检修 例检 一般性检修 routine_maintenance
  其他作业: 检修 安装 拆除 扩建 改定值 定值修改 搭接 验收
