try: a
except* B as c: raise
finally: pass
