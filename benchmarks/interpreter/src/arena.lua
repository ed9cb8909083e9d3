-- The rule `run_experience` of the arena, as a game would write it in Lua.
-- It is given the monsters, and `random(n)`, which rolls a die of n sides.
local monsters, random = ...
local abs, max = math.abs, math.max

local function dice(count, sides)
  local sum = 0
  for _ = 1, count do sum = sum + random(sides) end
  return sum
end

local weights = {}

local function spawn(depth)
  local total = 0
  for i = 1, #monsters do
    local monster = monsters[i]
    total = total + monster.rarity * max(5 - abs(monster.home - depth), 0)
    weights[i] = total
  end
  if total == 0 then return nil end
  local ticket = random(total)
  for i = 1, #monsters do
    if ticket <= weights[i] then return monsters[i] end
  end
end

local function population(depth)
  local list = {}
  for _ = 1, dice(3, 9) do
    local leader = spawn(depth)
    list[#list + 1] = leader
    local escort = leader and monsters[leader.escort]
    for _ = 1, random(4) do list[#list + 1] = escort end
  end
  return list
end

return function()
  local sum = 0
  for depth = 1, 15 do
    for _, monster in ipairs(population(depth)) do
      local hit_dice = monster.hit_dice
      sum = sum + (16 + dice(hit_dice, 8)) * hit_dice * hit_dice // 10
    end
  end
  return sum
end
