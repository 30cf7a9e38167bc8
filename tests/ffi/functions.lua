-- Checks that each function in the preprocessed headers, which are the first argument, is exported,
-- and that LuaJIT can pass its arguments and take its result. The second argument is the number of
-- functions that the library exports, which shows that none was missed.
local ffi = require "ffi"
local C = require "weft"

local MAX_VALUE_BYTES = 200
local MAX_STACK_BYTES = 248 -- LuaJIT has room for 31 words of arguments

local function size_of(declaration)
    if declaration:find("[*%[]") then return ffi.sizeof("void *") end
    if declaration:find("...", 1, true) or declaration:find("%f[%w]void%f[%W]") then return 0 end
    return ffi.sizeof(ffi.typeof("struct {" .. declaration .. ";}"))
end

-- What is wrong with a function, or nil. It assumes the worst: that every argument is on the stack.
local function problem_with(result, name, parameters)
    if not pcall(function() return C[name] end) then return "is not exported" end
    if size_of(result .. " result") > MAX_VALUE_BYTES then return "returns too large a value" end
    local stack = 0
    for parameter in parameters:gsub("%b()", "*"):gmatch("[^,]+") do
        local size = size_of(parameter)
        if size > MAX_VALUE_BYTES then return "takes too large a value" end
        stack = stack + math.ceil(size / 8) * 8
    end
    if stack > MAX_STACK_BYTES then return "takes too many bytes of arguments" end
end

ffi.cdef "typedef struct { char bytes[201]; } too_large;"
assert(problem_with("void", "weft_missing", "void"))
assert(problem_with("too_large", "weft_wait", "void"))
assert(problem_with("void", "weft_wait", "too_large value"))
assert(problem_with("void", "weft_wait", "weft_action a, weft_action b"))

local text = assert(io.open(arg[1])):read("*a"):gsub("__attribute__%s*%b()", ""):gsub("%b{}", ";")
local count, failed = 0, false
for statement in text:gmatch("[^;]+") do
    local result, name, parameters = statement:match("^%s*([%w_%s*]-[%s*])(weft_[%w_]+)%s*(%b())%s*$")
    if name and not result:find("typedef") then
        count = count + 1
        local problem = result:find("static") and "is static" or problem_with(result, name, parameters:sub(2, -2))
        if problem then
            print(("# %s %s"):format(name, problem))
            failed = true
        end
    end
end
assert(count == tonumber(arg[2]), ("%d functions are declared, and %s exported"):format(count, arg[2]))
assert(not failed)
