# aliases  words that name it; one word may name several kinds
# short    what an asset of this kind is called after its number
# signs    wording that favours this kind over its namesakes
# needs    wording without which a namesake is meant
# lacks    wording that cannot be said of this kind, whatever the inventory has
# models   how its model numbers begin
# room     it may only say where other, unnamed equipment is
# min_kv   the least voltage at which it exists
油浸变压器: {short: 主变, aliases: 主变 主变压器 变压器 油变 所用主变, signs: 油浸, lacks: 干式|sf6|六氟化硫, models: 'o?[sd][fs]?p?s?z?\d*[-/]'}
干式变压器: {short: 主变, aliases: 主变 主变压器 变压器 干变, needs: 干式|干变, signs: 干式|干变, lacks: '油(?!漆|污)|瓦斯|sf6|六氟化硫', models: 's[cg]'}
SF6气体绝缘变压器: {short: 主变, aliases: 主变 主变压器 变压器 气体变 SF6气体绝缘主变 SF6主变 SF6变压器 气体绝缘变压器 气体绝缘主变 SF6气体变 SF6气体绝缘变 气体绝缘变, needs: '气体变|(sf6|六氟化硫|气体绝缘|充气)式?(气体)?(绝缘)?的?主?变|变压?器?\((sf6|气体)|充(sf6|六氟化硫)', signs: sf6|六氟化硫|气体, lacks: '油(?!漆|污)|干式'}
配电变压器: {short: 配变, aliases: 配变 台变 台区变 杆变 杆上变 柱上变 公变 专变 箱变 变压器 变台 台区 杆上变压器 柱上变压器 台架变 台区变压器}
油浸站用（接地）变: {short: 站用变, aliases: 站用变 所用变 接地变 站变 所变 站用变压器 所用变压器 接地变压器, signs: 油, lacks: 干式, models: 'sz?\d*-|dks-'}
干式站用（接地）变: {short: 站用变, aliases: 站用变 所用变 接地变 站变 所变 站用变压器 所用变压器 接地变压器, signs: 干式|干变, lacks: '油(?!漆|污)|瓦斯', models: 's[cg]|dksc'}
油浸电抗器: {short: 电抗器, aliases: 电抗器 高抗 油抗 低抗 并抗, signs: 油|高抗, lacks: 干式|空心|包封}
干式电抗器: {short: 电抗器, aliases: 电抗器 干抗 低抗 串抗, signs: 干式|空心|包封, lacks: '油(?!漆|污)|瓦斯'}
油浸电流互感器: {short: 电流互感器, aliases: 电流互感器 流变 CT 互感器 TA, signs: 油, lacks: sf6|六氟化硫}
SF6电流互感器: {short: 电流互感器, aliases: 电流互感器 流变 CT 互感器, needs: sf6|六氟化硫|充气|气压|密度, signs: sf6|六氟化硫, lacks: '油(?!漆|污)|瓦斯'}
油浸电压互感器: {short: 电压互感器, aliases: 电压互感器 压变 PT CVT 互感器 TV 电容式电压互感器, signs: 油}
SF6断路器: {short: 断路器, aliases: 断路器 开关 SF6开关, signs: sf6|六氟化硫, lacks: 真空|少油|多油, models: 'l[wn]\d'}
真空断路器: {short: 断路器, aliases: 断路器 开关 真空开关, signs: 真空, lacks: sf6|六氟化硫|少油|多油, models: 'z[nw]\d|vs1|vd4'}
少油断路器: {short: 断路器, aliases: 断路器 开关 油开关 油断路器, needs: 少油|油开关|油断路器, signs: 少油, lacks: sf6|六氟化硫|真空, models: 's[wn]\d'}
多油断路器: {short: 断路器, aliases: 断路器 开关 油开关 油断路器, needs: 多油|油开关|油断路器, signs: 多油, lacks: sf6|六氟化硫|真空, models: 'dw\d'}
柱上真空开关: {short: 断路器, aliases: 断路器 开关 真空开关, needs: 柱上|住上|杆|配网, signs: 真空, lacks: sf6|六氟化硫, models: 'zw\d'}
柱上SF6开关: {short: 断路器, aliases: 断路器 开关 SF6开关, needs: 柱上|住上|杆|配网, signs: sf6|六氟化硫, lacks: 真空, models: 'lw\d'}
隔离开关: {aliases: 刀闸 闸刀 刀砸 隔刀 隔离刀闸 隔离闸刀 隔离(接地)开关 隔离刀}
接地开关: {aliases: 地刀 接地刀闸 接地闸刀 接地刀 隔离(接地)开关}
柱上隔离开关: {short: 隔离开关, aliases: 刀闸 闸刀 刀砸 隔刀 隔离开关 隔离刀闸 隔离刀, needs: 柱上|住上|杆|配网|台变}
组合电器: {aliases: GIS HGIS 封闭式组合电器}
开关柜: {aliases: 中置柜 高压柜 环网柜 环网箱 进线柜 出线柜 手车柜 小车柜 号柜 柜}
充气式开关柜: {short: 开关柜, aliases: 开关柜 充气柜 C-GIS, needs: 充气|气体绝缘, signs: 充气|气体绝缘}
金属氧化物避雷器: {short: 避雷器, aliases: 避雷器 氧化锌避雷器 MOA 避雷器组}
独立避雷针: {aliases: 避雷针}
分散式电力电容器: {short: 电容器, aliases: 电容器 电容器组 电力电容器}
电容器: {aliases: 电容器组 电力电容器 补偿电容 无功补偿装置}
串联补偿装置: {aliases: 串补 串补装置}
悬式母线: {short: 母线, aliases: 母线 母排 软母线 软母 管形母线 管母, signs: 悬式|悬挂|悬吊|软母}
支撑式母线: {short: 母线, aliases: 母线 母排 硬母线 管形母线 管母, signs: 支撑|支柱|支持|矩形|硬母}
穿墙套管: {}
阻波器: {}
接地网: {aliases: 地网}
直流电源设备: {aliases: 直流系统 直流电源 直流屏 直流配电屏 直流馈线屏 站用直流 蓄电池 蓄电池组 电池 充电机 充电屏 绝缘监测仪 绝缘监测装置 充电装置 直流柜 直流充电屏 高频充电机 相控充电机 电瓶}
架空线路: {short: 杆塔, aliases: 线路 输电线路 杆 塔 杆塔 铁塔 电杆 钢管塔 钢管杆 砼杆 水泥杆 大跨越塔 角钢塔 耐张塔 直线塔, signs: 'kv[^,;。变站]{2,9}线|杆|塔', min_kv: 35}
架空配电线路: {short: 杆塔, aliases: 线路 配电线路 杆 塔 杆塔 铁塔 电杆 电线杆 杆子 钢管杆 砼杆 水泥杆 角钢塔 耐张杆 直线杆 转角杆, signs: 'kv[^,;。变站]{2,9}线|杆|塔'}
电缆线路: {aliases: 电缆 高压电缆 电缆终端 电缆头 电缆中间接头 电缆沟 电缆井 电缆隧道 电缆通道 电缆终端头 电缆接头 电缆工井 电缆排管 电缆管沟 充油电缆}
电缆分支箱: {aliases: 分支箱 电缆分接箱 分接箱 电缆对接箱}
跌落式熔断器: {aliases: 令克 另克 领克 跌落保险 跌落式开关 跌落开关 跌落熔丝 跌开式熔断器 熔断器 跌落 跌落式 跌落保险器 丝具 跌落式保险 跌开}
高压计量箱: {aliases: 计量箱 组合互感器}
构筑物及外壳: {room: true, aliases: 开闭所 开关站 配电室 配电房 配电站 环网室 构筑物 箱变 箱式变电站 箱式变 配电间}
配电自动化终端: {aliases: FTU DTU TTU 配电终端 自动化终端 馈线终端 终端箱 站所终端}
二次保护装置: {aliases: 保护装置 保护屏 微机保护 继电保护装置 综保 二次保护 备自投 直流装置 直流屏 蓄电池 蓄电池组 电池}

# No criterion covers these. Naming them keeps their parts from being graded as something else's.
消弧线圈: {aliases: 小电阻接地装置 中性点电阻 小电阻 接地电阻柜 消谐器 放电线圈 隔直装置}
换流设备: {aliases: 换流阀 换流变 晶闸管 阀冷 平波电抗器 直流滤波器 交流滤波器 SVG SVC STATCOM 滤波器 阀厅 阀塔 接地极线路}
旋转电机: {aliases: 调相机 发电机 柴油机}
通信设备: {aliases: 结合滤波器 耦合电容器 载波机 光端机 交换机 路由器 远动机 调度电话 录音电话 光传输 SDH 通信电源 纵向加密 防火墙 服务器 工作站 后台机 监控主机 对时装置 同步时钟 PMU 电能表 电度表 电表 采集终端 集中器 关口表 故障指示器}
安防设施: {aliases: 电子围栏 围墙 摄像头 摄像机 球机 枪机 视频监控 门禁 大门 巡检机器人 机器人 围栏 周界 红外对射 门禁系统 安防 监控探头 探头 云台 电动门 伸缩门 道闸 对讲}
站内辅助设施: {aliases: 空调 水泵 消防泵 消防栓 消火栓 灭火器 烟感 火灾报警 事故油池 除湿机 UPS 逆变器 五防系统 微机五防 电脑钥匙 五防主机 消防水池 消防主机 火警 温感 应急灯 事故照明 路灯 场地照明 排风 电梯 行车 深井泵 潜水泵 污水泵 生活水 暖通 除湿器 试验电源 检修电源箱 工器具 验电器 绝缘手套 安全帽 航空障碍灯 障碍灯 航标灯 驱鸟器 防鸟刺 鸟刺 污水处理 曝气 排水泵}
新能源设备: {aliases: 充电桩 光伏板 光伏组件 储能舱 电池舱 风电机组 光伏 储能柜 换电站 变流器}
